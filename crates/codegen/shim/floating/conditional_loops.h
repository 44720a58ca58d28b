// The loop vectorizer runs both arms of a condition for all lanes. So before it, the operations in such arms get
// operands of the form `select(the arm is taken, x, harmless)`, which it vectorizes like any other.

#pragma once

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/ValueHandle.h"

class LoopMasks {
public:
  void add(llvm::Loop &loop, llvm::LoopInfo &loops, llvm::DominatorTree &dominators);

  /// The vectorizer has copied the masks that it needs. In the original loops, which branch, they always hold.
  void remove_originals();

private:
  llvm::SmallVector<llvm::WeakVH> masks;
};
