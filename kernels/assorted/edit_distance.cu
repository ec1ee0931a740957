// The Levenshtein distance of a pair of strings for each thread, with a row of the table in local memory.
#include "../device.h"

KERNEL edit_distance(const char* a, const char* b, const int* lengths, int* distance, int stride) {
  int pair = globalThread(), n = lengths[2 * pair], m = lengths[2 * pair + 1];
  a += pair * stride;
  b += pair * stride;
  short row[65];
  for (int j = 0; j <= m; ++j)
    row[j] = j;
  for (int i = 1; i <= n; ++i) {
    int diagonal = row[0];
    row[0] = i;
    for (int j = 1; j <= m; ++j) {
      int above = row[j];
      row[j] = min(min<int>(above, row[j - 1]) + 1, diagonal + (a[i - 1] != b[j - 1]));
      diagonal = above;
    }
  }
  distance[pair] = row[m];
}
