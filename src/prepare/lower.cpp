#include "prepare/lower.h"

void ferry::prepare::lower(llvm::Module&, isa::Target, bool) {}
