#pragma once

#include "llvm/IR/PassManager.h"

/// Runs an inner loop whose order of evaluation is fixed for several iterations of its outer loop at once.
struct RecurrencesPass : llvm::PassInfoMixin<RecurrencesPass> {
  llvm::PreservedAnalyses run(llvm::Function &function, llvm::FunctionAnalysisManager &analyses);
};
