#include "codegen/error.h"

namespace ferry::codegen {

void fail(const llvm::Twine& message) { throw CompileError(message.str()); }

} // namespace ferry::codegen
