// The CRC-32 of each message, with its table built in shared memory.
#include "../device.h"

KERNEL crc32(const uint8_t* __restrict__ messages, const int* __restrict__ lengths, uint32_t* __restrict__ sums,
             int stride) {
  SHARED uint32_t table[256];
  for (unsigned byte = threadIdx.x; byte < 256; byte += blockDim.x) {
    uint32_t entry = byte;
    for (int bit = 0; bit < 8; ++bit)
      entry = entry >> 1 ^ (entry & 1 ? 0xedb88320 : 0);
    table[byte] = entry;
  }
  __syncthreads();
  int message = globalThread();
  uint32_t sum = ~0U;
  for (int at = 0; at < lengths[message]; ++at)
    sum = table[(sum ^ messages[message * stride + at]) & 255] ^ sum >> 8;
  sums[message] = ~sum;
}
