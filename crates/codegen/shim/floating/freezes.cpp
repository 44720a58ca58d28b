#include "freezes.h"
#include "forms.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

/// Whether its result is well defined whenever its operands are, and a `freeze` may take their place.
static bool passes_on(const Value *value) {
  // A merge of one value is the way out of a loop. The `freeze` after it must not get in.
  if (auto *merge = dyn_cast<PHINode>(value); merge && merge->getNumIncomingValues() == 1)
    return false;
  bool is_arithmetic =
      value->getType()->isFloatingPointTy() && isa<BinaryOperator, UnaryOperator, PHINode, SelectInst>(value);
  return (is_arithmetic || isa<FCmpInst>(value)) && !cast<Instruction>(value)->hasPoisonGeneratingFlags();
}

static void freeze_operand(Use &operand) {
  auto *user = cast<Instruction>(operand.getUser());
  auto *merge = dyn_cast<PHINode>(user);
  if (!merge) {
    operand = new FreezeInst(operand, "", user->getIterator());
    return;
  }
  BasicBlock *from = merge->getIncomingBlock(operand);
  merge->setIncomingValueForBlock(from, new FreezeInst(operand, "", from->getTerminator()->getIterator()));
}

/// What an iteration hands to the next must be ready before its uses there, or the loop cannot be vectorized.
static void freeze_early(PHINode &merge) {
  for (Value *incoming : merge.incoming_values())
    if (auto *frozen = dyn_cast<FreezeInst>(incoming))
      if (auto *load = dyn_cast<LoadInst>(frozen->getOperand(0)))
        frozen->moveAfter(load);
}

void freeze_inputs_instead(Function &function) {
  SetVector<Instruction *> operations;
  for (Instruction &instruction : make_early_inc_range(instructions(function)))
    if (Value *frozen = isa<FreezeInst>(instruction) ? instruction.getOperand(0) : nullptr;
        frozen && passes_on(frozen)) {
      operations.insert(cast<Instruction>(frozen));
      supersede(instruction, frozen);
    }
  for (size_t next = 0; next < operations.size(); ++next)
    for (Use &operand : operations[next]->operands())
      if (passes_on(operand))
        operations.insert(cast<Instruction>(operand));
      else if (!isGuaranteedNotToBeUndefOrPoison(operand))
        freeze_operand(operand);
  for (BasicBlock &block : function)
    for_each(block.phis(), freeze_early);
}
