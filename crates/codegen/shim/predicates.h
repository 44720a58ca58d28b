#pragma once

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"

/// Whether an iteration of an innermost loop enters a block, as a value that is still right once the vectorizer has
/// turned the branches into selections.
class Predicates {
public:
  Predicates(llvm::Loop &loop, llvm::LoopInfo &loops, llvm::DominatorTree &dominators);

  /// Those that only some iterations enter. There are none in a loop whose control flow the vectorizer refuses.
  llvm::SmallVector<llvm::BasicBlock *> conditional_blocks;

  /// Inserts what computes it, which is available in the block.
  llvm::Value *of_block(llvm::BasicBlock &block);

private:
  llvm::SmallPtrSet<llvm::BasicBlock *, 4> unconditional;
  llvm::DenseMap<llvm::BasicBlock *, llvm::Value *> known;

  llvm::Value *of_edge(llvm::BasicBlock &from, llvm::BasicBlock &to);
};
