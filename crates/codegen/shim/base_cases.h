#pragma once

#include "llvm/IR/PassManager.h"

/// Inlines the base case of a recursive procedure into the calls that it makes to itself.
struct BaseCasesPass : llvm::PassInfoMixin<BaseCasesPass> {
  llvm::PreservedAnalyses run(llvm::Module &module, llvm::ModuleAnalysisManager &modules);
};
