#pragma once

#include "llvm/IR/PassManager.h"

/// Asks early for the cache lines of the arrays that an inner loop fills side by side.
struct PrefetchPass : llvm::PassInfoMixin<PrefetchPass> {
  llvm::PreservedAnalyses run(llvm::Function &function, llvm::FunctionAnalysisManager &analyses);
};
