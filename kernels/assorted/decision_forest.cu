// Averages the leaves that a row reaches in complete binary trees of packed nodes.
#include "../device.h"

struct Node {
  uint16_t feature : 4, threshold : 12;
};

KERNEL decision_forest(const uint16_t* rows, const Node* nodes, const float* leaves, float* out, int trees, int depth) {
  const uint16_t* row = rows + size_t(globalThread()) * 16;
  float sum = 0;
  for (int tree = 0; tree < trees; ++tree) {
    unsigned at = 1;
    for (int level = 0; level < depth; ++level) {
      Node node = nodes[(tree << depth) + at];
      at = 2 * at + (row[node.feature] > node.threshold);
    }
    sum += leaves[(tree << depth) + at - (1 << depth)];
  }
  out[globalThread()] = sum / trees;
}
