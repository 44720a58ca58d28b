#pragma once

#include "llvm/IR/Module.h"

/// Makes a call of each operation that gives a quadruple-precision value. The back end would call the same functions of
/// libgcc, but look for the result in a register, where MinGW's GCC returns it through a hidden argument.
void call_for_quadruple_results(llvm::Module &module);
