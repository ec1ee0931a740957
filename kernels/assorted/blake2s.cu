// BLAKE2s of a 64-byte message for each thread.
#include "../device.h"

CONSTANT uint32_t initial[8] = {0x6A09E667, 0xBB67AE85, 0x3C6EF372, 0xA54FF53A,
                                0x510E527F, 0x9B05688C, 0x1F83D9AB, 0x5BE0CD19};
// Each round's order of the message's words, from the highest digit down.
CONSTANT uint64_t orders[10] = {0x0123456789ABCDEF, 0xEA489FD61C02B753, 0xB8C052FDAE367194, 0x7931DCBE265A40F8,
                                0x905724AFE1BC683D, 0x2C6A0B834D75FE19, 0xC51FED4A0763928B, 0xDB7EC13950F4862A,
                                0x6FE9B308C2D714A5, 0xA2847615FB9E3CD0};

DEVICE void mix(uint32_t& a, uint32_t& b, uint32_t& c, uint32_t& d, uint32_t x, uint32_t y) {
  d = __builtin_rotateright32(d ^ (a += b + x), 16);
  b = __builtin_rotateright32(b ^ (c += d), 12);
  d = __builtin_rotateright32(d ^ (a += b + y), 8);
  b = __builtin_rotateright32(b ^ (c += d), 7);
}

KERNEL blake2s(const Words4* messages, uint32_t* digests) {
  Words4 message[4];
  for (int i = 0; i < 4; ++i)
    message[i] = messages[4 * globalThread() + i];
  uint32_t h[8], v[16];
  for (int i = 0; i < 8; ++i)
    h[i] = v[i] = v[i + 8] = initial[i];
  v[0] = h[0] ^= 0x01010020;
  v[12] ^= 64;
  v[14] = ~v[14];
#pragma unroll
  for (int round = 0; round < 10; ++round) {
#pragma unroll
    for (int i = 0; i < 8; ++i) {
      int x = orders[round] >> (60 - 8 * i) & 15, y = orders[round] >> (56 - 8 * i) & 15, skew = i / 4;
      mix(v[i % 4], v[4 + (i + skew) % 4], v[8 + (i + 2 * skew) % 4], v[12 + (i + 3 * skew) % 4],
          message[x / 4].at[x % 4], message[y / 4].at[y % 4]);
    }
  }
  for (int i = 0; i < 8; ++i)
    digests[8 * globalThread() + i] = h[i] ^ v[i] ^ v[i + 8];
}
