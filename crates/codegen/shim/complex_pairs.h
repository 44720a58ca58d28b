#pragma once

#include "llvm/IR/PassManager.h"

/// Keeps a loop from the loop vectorizer if it is faster with one complex value in each register.
struct ComplexPairsPass : llvm::PassInfoMixin<ComplexPairsPass> {
  llvm::PreservedAnalyses run(llvm::Function &function, llvm::FunctionAnalysisManager &analyses);
};
