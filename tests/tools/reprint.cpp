// Parses the PTX on standard input, and prints it again.
#include "ptx/print.h"
#include "read_ptx.h"

int main() { llvm::outs() << ferry::ptx::print(ferry::readPtx(ferry::standardInput())); }
