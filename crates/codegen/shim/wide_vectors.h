#pragma once

#include "llvm/IR/PassManager.h"

/// Has functions that might gain from AVX2 optimised for it, and sets a copy of each aside. It runs after inlining.
struct WidenPass : llvm::PassInfoMixin<WidenPass> {
  /// Whether the copies for older processors are vectorized too, which takes much longer.
  bool is_thorough;

  explicit WidenPass(bool is_thorough) : is_thorough(is_thorough) {}
  llvm::PreservedAnalyses run(llvm::Module &module, llvm::ModuleAnalysisManager &modules);
};

/// After vectorization, keeps both versions of the functions that did gain, and one of the others.
struct DispatchPass : llvm::PassInfoMixin<DispatchPass> {
  llvm::PreservedAnalyses run(llvm::Module &module, llvm::ModuleAnalysisManager &modules);
  static bool isRequired() { return true; }
};
