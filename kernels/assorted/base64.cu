// Encodes three bytes as four characters of Base64 in each step of a grid-stride loop.
#include "../device.h"

DEVICE char digit(uint8_t value) {
  if (value < 26)
    return 'A' + value;
  if (value < 52)
    return 'a' + value - 26;
  if (value < 62)
    return '0' + value - 52;
  return value == 62 ? '+' : '/';
}

KERNEL base64(const uint8_t* __restrict__ bytes, char* __restrict__ text, size_t size) {
  for (size_t group = globalThread(); 3 * group < size; group += gridDim.x * blockDim.x) {
    size_t left = size - 3 * group;
    const uint8_t* in = bytes + 3 * group;
    uint8_t a = in[0], b = left > 1 ? in[1] : 0, c = left > 2 ? in[2] : 0;
    text[4 * group] = digit(a >> 2);
    text[4 * group + 1] = digit((a & 3) << 4 | b >> 4);
    text[4 * group + 2] = left > 1 ? digit((b & 15) << 2 | c >> 6) : '=';
    text[4 * group + 3] = left > 2 ? digit(c & 63) : '=';
  }
}
