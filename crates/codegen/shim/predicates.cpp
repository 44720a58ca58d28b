#include "predicates.h"

#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/LoopIterator.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/NoFolder.h"

using namespace llvm;

Predicates::Predicates(Loop &loop, LoopInfo &loops, DominatorTree &dominators) {
  LoopBlocksRPO order(&loop);
  order.perform(&loops);
  auto has_plain_exit = [](BasicBlock *block) { return isa<BranchInst, SwitchInst>(block->getTerminator()); };
  if (!all_of(order, has_plain_exit) || containsIrreducibleCFG<const BasicBlock *>(order, loops))
    return;
  SmallVector<BasicBlock *> latches;
  loop.getLoopLatches(latches);
  for (BasicBlock *block : order)
    if (all_of(latches, [&](BasicBlock *latch) { return dominators.dominates(block, latch); }))
      unconditional.insert(block);
    else
      conditional_blocks.push_back(block);
}

Value *Predicates::of_edge(BasicBlock &from, BasicBlock &to) {
  Value *is_entered = unconditional.contains(&from) ? nullptr : of_block(from);
  IRBuilder<NoFolder> b(from.getTerminator());
  Value *is_taken = b.getTrue();
  if (auto *choice = dyn_cast<SwitchInst>(from.getTerminator())) {
    bool is_default = choice->getDefaultDest() == &to;
    Value *matches = b.getFalse();
    for (const auto &label : choice->cases())
      if ((label.getCaseSuccessor() == &to) != is_default)
        matches = b.CreateOr(matches, b.CreateICmpEQ(choice->getCondition(), label.getCaseValue()));
    is_taken = is_default ? b.CreateNot(matches) : matches;
  } else if (!from.getUniqueSuccessor()) {
    auto *branch = cast<BranchInst>(from.getTerminator());
    is_taken = branch->getSuccessor(0) == &to ? branch->getCondition() : b.CreateNot(branch->getCondition());
  }
  return is_entered ? b.CreateLogicalAnd(is_entered, is_taken) : is_taken;
}

Value *Predicates::of_block(BasicBlock &block) {
  if (Value *predicate = known.lookup(&block))
    return predicate;
  if (BasicBlock *only = block.getUniquePredecessor()) {
    Value *predicate = of_edge(*only, block);
    return known[&block] = predicate;
  }
  // In an idle lane every edge is false, so it does not matter which of them the merge picks.
  PHINode *merge = PHINode::Create(Type::getInt1Ty(block.getContext()), 2, "", block.begin());
  for (BasicBlock *from : predecessors(&block)) {
    int earlier = merge->getBasicBlockIndex(from);
    merge->addIncoming(earlier < 0 ? of_edge(*from, block) : merge->getIncomingValue(earlier), from);
  }
  return known[&block] = merge;
}
