#pragma once

#include "llvm/IR/PassManager.h"

/// Tells the vectorizer and the unroller which loops to leave alone, and which extremes they may take in any order.
struct LoopHintsPass : llvm::PassInfoMixin<LoopHintsPass> {
  llvm::PreservedAnalyses run(llvm::Function &function, llvm::FunctionAnalysisManager &analyses);
};
