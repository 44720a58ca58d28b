#pragma once

#include "llvm/IR/PassManager.h"

/// Keeps the order of the accesses within one iteration of a loop whose iterations are independent.
///
/// The vectorizer looks for no dependence at all in such a loop. It joins strided loads at the first of them, and
/// strided stores at the last, whatever lies between. Where that might matter, the loop loses its mark and gets the
/// usual tests.
struct IterationOrderPass : llvm::PassInfoMixin<IterationOrderPass> {
  llvm::PreservedAnalyses run(llvm::Function &function, llvm::FunctionAnalysisManager &analyses);
};
