#pragma once

#include "llvm/IR/PassManager.h"

/// Skips the costly arm of a vectorized condition when no lane takes it.
struct RareBranchesPass : llvm::PassInfoMixin<RareBranchesPass> {
  llvm::PreservedAnalyses run(llvm::Function &function, llvm::FunctionAnalysisManager &analyses);
};
