#include "conditional_loops.h"
#include "../predicates.h"
#include "forms.h"
#include "idle_lanes.h"

#include "llvm/Analysis/IVDescriptors.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;

/// The values through which the loop's reductions pass.
static SmallPtrSet<Value *, 8> accumulators_of(Loop &loop) {
  SmallPtrSet<Value *, 8> found;
  SmallVector<Instruction *> pending;
  for (PHINode &phi : loop.getHeader()->phis())
    if (RecurrenceDescriptor reduction; phi.getType()->isFloatingPointTy() && loop.getLoopPreheader() &&
                                        loop.getLoopLatch() &&
                                        RecurrenceDescriptor::isReductionPHI(&phi, &loop, reduction))
      pending.push_back(&phi);
  while (!pending.empty())
    if (Instruction *link = pending.pop_back_val(); loop.contains(link) && found.insert(link).second)
      for (User *user : link->users())
        if (user->getType()->isFloatingPointTy())
          pending.push_back(cast<Instruction>(user));
  return found;
}

void LoopMasks::add(Loop &loop, LoopInfo &loops, DominatorTree &dominators) {
  Predicates predicates(loop, loops, dominators);
  if (predicates.conditional_blocks.empty())
    return;
  SmallPtrSet<Value *, 8> accumulators = accumulators_of(loop);
  for (BasicBlock *block : predicates.conditional_blocks) {
    if (none_of(*block, may_signal))
      continue;
    IdleLanes lanes(predicates.of_block(*block));
    for (Instruction &operation : make_filter_range(*block, may_signal)) {
      // No operand is known to be harmless to every function of a library.
      if (isa<CallInst>(operation) && !isa<IntrinsicInst>(operation)) {
        addStringMetadataToLoop(&loop, "llvm.loop.isvectorized", 1);
        continue;
      }
      auto inputs = inputs_of(operation);
      auto accumulator = find_if(inputs, [&](Value *input) { return accumulators.contains(input); });
      lanes.protect(operation, accumulator == inputs.end() ? nullptr : accumulator->get());
    }
    append_range(masks, lanes.masks);
  }
}

void LoopMasks::remove_originals() {
  SmallVector<WeakTrackingVH> predicates;
  for (Value *handle : masks)
    if (auto *mask = cast_or_null<SelectInst>(handle)) {
      predicates.push_back(mask->getCondition());
      mask->replaceAllUsesWith(mask->getTrueValue());
      mask->eraseFromParent();
    }
  masks.clear();
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(predicates);
}
