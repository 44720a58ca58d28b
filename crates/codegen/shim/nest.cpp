// Decides whether an inner loop can be run ahead of its outer loop.

#include "nest.h"

#include "llvm/Analysis/LoopIterator.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

using namespace llvm;

static const size_t MOST_INSTRUCTIONS = 160, MOST_HAZARDS = 6;

static bool fits_a_lane(Type *type) {
  return type->isFloatTy() || type->isDoubleTy() || (type->isIntegerTy() && type->getIntegerBitWidth() <= 64);
}

bool Nest::analyze(AAResults &aliases) {
  return has_simple_control() && find_needed() && find_varying() && find_hazards(aliases);
}

bool Nest::is_conditional(const BasicBlock *block) const {
  return inner.contains(block) && !dominators.dominates(block, inner.getLoopLatch());
}

/// Whether it can be computed just before the inner loop.
bool Nest::is_available(const SCEV *value) const {
  return !isa<SCEVCouldNotCompute>(value) &&
         SCEVExpander(evolution, "").isSafeToExpandAt(value, inner.getLoopPreheader()->getTerminator());
}

/// Once the inner loop has been reached, each later iteration must reach it too, and run it as often.
bool Nest::has_simple_control() {
  for (Loop *loop : {&inner, &outer})
    if (!loop->isLoopSimplifyForm() || loop->getExitingBlock() != loop->getLoopLatch() || !loop->getExitBlock())
      return false;
  for (BasicBlock *block = inner.getLoopPreheader(); !dominators.dominates(block, outer.getLoopLatch());) {
    block = block->getSinglePredecessor();
    auto *branch = block ? dyn_cast<BranchInst>(block->getTerminator()) : nullptr;
    if (!branch || (branch->isConditional() && !outer.isLoopInvariant(branch->getCondition())))
      return false;
  }
  inner_repeats = evolution.getBackedgeTakenCount(&inner);
  const SCEV *outer_repeats = evolution.getBackedgeTakenCount(&outer);
  if (!is_available(inner_repeats) || !evolution.isLoopInvariant(inner_repeats, &outer) || !is_available(outer_repeats))
    return false;
  for (auto [loop, least] : {std::pair(&inner, SHORTEST_RECURRENCE), std::pair(&outer, LANES)})
    if (unsigned most = evolution.getSmallConstantMaxTripCount(loop); most && most < least)
      return false;
  const SCEV *down = evolution.getMinusOne(outer_repeats->getType());
  outer_rest = evolution.getAddRecExpr(outer_repeats, down, &outer, SCEV::FlagAnyWrap);

  LoopBlocksRPO order(&inner);
  order.perform(&loops);
  for (BasicBlock *block : order) {
    blocks.push_back(block);
    auto goes_back = [&](BasicBlock *next) { return next != inner.getHeader() && is_contained(blocks, next); };
    if (!isa<BranchInst>(block->getTerminator()) || any_of(successors(block), goes_back))
      return false;
  }
  return true;
}

std::optional<Footprint> Nest::footprint(Instruction &access) const {
  const SCEV *first = evolution.getSCEV(getLoadStorePointerOperand(&access));
  Type *offset = evolution.getEffectiveSCEVType(first->getType());
  const SCEV *zero = evolution.getZero(offset);
  Footprint found{first, zero, evolution.getStoreSizeOfExpr(offset, getLoadStoreType(&access)), zero, zero};
  while (auto *moving = dyn_cast<SCEVAddRecExpr>(found.first)) {
    const Loop *loop = moving->getLoop();
    if (!outer.contains(loop))
      break;
    const SCEV *step = moving->getStepRecurrence(evolution), *repeats = evolution.getBackedgeTakenCount(loop);
    if (!evolution.isLoopInvariant(step, &outer) || !is_available(step))
      return {};
    if (loop == &outer) {
      found.outer_step = step;
      return is_available(moving) ? std::optional(found) : std::nullopt;
    }
    if (!loop->contains(&access) || !is_available(repeats) || !evolution.isLoopInvariant(repeats, &outer))
      return {};
    const SCEV *span = evolution.getMulExpr(step, evolution.getTruncateOrZeroExtend(repeats, offset));
    found.below = evolution.getAddExpr(found.below, evolution.getSMinExpr(span, zero));
    found.above = evolution.getAddExpr(found.above, evolution.getSMaxExpr(span, zero));
    found.inner_step = step;
    found.first = moving->getStart();
  }
  bool is_fixed = evolution.isLoopInvariant(found.first, &outer) && is_available(found.first);
  return is_fixed ? std::optional(found) : std::nullopt;
}

bool Nest::find_needed() {
  auto need = [&](Value *value) {
    if (auto *instruction = dyn_cast<Instruction>(value); instruction && outer.contains(instruction))
      needed.insert(instruction);
  };
  for (PHINode &result : inner.getExitBlock()->phis()) {
    if (!fits_a_lane(result.getType()) || !result.getDataLayout().typeSizeEqualsStoreSize(result.getType()))
      return false;
    results.push_back(&result);
    need(result.getIncomingValue(0));
  }
  for (BasicBlock *block : blocks)
    if (auto *branch = cast<BranchInst>(block->getTerminator()); branch->isConditional() && !inner.isLoopLatch(block))
      need(branch->getCondition());

  for (size_t next = 0; next < needed.size(); ++next) {
    Instruction *instruction = needed[next];
    if (needed.size() > MOST_INSTRUCTIONS)
      return false;
    if (isa<LoadInst>(instruction)) {
      if (auto found = footprint(*instruction); found && !found->outer_step->isZero()) {
        footprints[instruction] = *found;
        varying.insert(instruction);
        continue;
      }
    } else if (isa<PHINode>(instruction) && !inner.contains(instruction)) {
      auto *moving = instruction->getType()->isIntegerTy() && instruction->getParent() == outer.getHeader()
                         ? dyn_cast<SCEVAddRecExpr>(evolution.getSCEV(instruction))
                         : nullptr;
      if (!moving || moving->getLoop() != &outer || !moving->isAffine() || !is_available(moving->getOperand(1)))
        return false;
      steps[instruction] = moving->getOperand(1);
      varying.insert(instruction);
      continue;
    }
    for_each(instruction->operand_values(), need);
  }
  return !results.empty();
}

bool Nest::can_widen(Instruction &instruction) const {
  if (!fits_a_lane(instruction.getType()))
    return false;
  if (footprints.contains(&instruction) || isa<PHINode>(instruction))
    return true;
  if (auto *call = dyn_cast<IntrinsicInst>(&instruction)) {
    Intrinsic::ID id = call->getIntrinsicID();
    bool is_cheap = id == Intrinsic::sqrt || id == Intrinsic::fabs || id == Intrinsic::copysign;
    return isTriviallyVectorizable(id) && (is_cheap || !is_conditional(call->getParent())) &&
           all_of(call->args(), [&](Value *argument) { return argument->getType() == call->getType(); });
  }
  return isa<BinaryOperator, UnaryOperator, CastInst, CmpInst, SelectInst, FreezeInst>(instruction) &&
         !instruction.isIntDivRem() && instruction.getOpcode() != Instruction::FRem &&
         all_of(instruction.operand_values(), [](Value *operand) { return fits_a_lane(operand->getType()); });
}

bool Nest::find_varying() {
  for (size_t known = -1; known != varying.size();) {
    known = varying.size();
    for (Instruction *instruction : reverse(needed)) {
      bool is_merge = isa<PHINode>(instruction) && instruction->getParent() != inner.getHeader();
      if (is_merge || any_of(instruction->operand_values(), [&](Value *operand) { return varying.contains(operand); }))
        varying.insert(instruction);
    }
  }
  return all_of(needed, [&](Instruction *instruction) {
    return varying.contains(instruction) ? can_widen(*instruction) : !isa<CallBase>(instruction) ||
                                                                         !instruction->mayReadOrWriteMemory();
  });
}

static const Metadata *domain_of(const Metadata *scope) { return cast<MDNode>(scope)->getOperand(1); }

/// Everything that an access may reach in any iteration. A scope that the loop declares holds for only one.
static MemoryLocation reach(Instruction &access, const SmallPtrSetImpl<const Metadata *> &passing_domains) {
  AAMDNodes tags = access.getAAMetadata();
  if (tags.Scope) {
    SmallVector<Metadata *> lasting;
    for (Metadata *scope : tags.Scope->operands())
      if (!passing_domains.contains(domain_of(scope)))
        lasting.push_back(scope);
    tags.Scope = MDNode::get(access.getContext(), lasting);
  }
  return MemoryLocation::getBeforeOrAfter(getLoadStorePointerOperand(&access), tags);
}

bool Nest::find_hazards(AAResults &aliases) {
  SmallVector<std::pair<StoreInst *, bool>> stores;
  SmallPtrSet<const Metadata *, 8> passing_domains;
  LoopBlocksRPO order(&outer);
  order.perform(&loops);
  bool is_earlier = true;
  for (BasicBlock *block : order) {
    is_earlier &= block != inner.getHeader();
    for (Instruction &instruction : *block)
      if (auto *declaration = dyn_cast<NoAliasScopeDeclInst>(&instruction))
        passing_domains.insert(domain_of(declaration->getScopeList()->getOperand(0)));
      else if (auto *store = dyn_cast<StoreInst>(&instruction); store && store->isSimple() && !inner.contains(block))
        stores.emplace_back(store, is_earlier);
      else if (instruction.mayHaveSideEffects() && !isa<AssumeInst>(instruction))
        return false;
  }
  BatchAAResults batch(aliases);
  batch.enableCrossIterationMode();
  for (Instruction *load : make_filter_range(needed, IsaPred<LoadInst>))
    for (auto [store, is_earlier] : stores) {
      if (batch.isNoAlias(reach(*store, passing_domains), reach(*load, passing_domains)))
        continue;
      auto written = footprint(*store), read = footprint(*load);
      if (!written || !read || !add_hazard({*written, *read, is_earlier}))
        return false;
    }
  return true;
}

/// The footprint of two accesses that stay close together, as those of the components of a structure do.
std::optional<Footprint> Nest::joined(const Footprint &one, const Footprint &other) const {
  const int64_t NEAR = 64;
  auto *distance = dyn_cast<SCEVConstant>(evolution.getMinusSCEV(other.first, one.first));
  if (!distance || distance->getAPInt().abs().ugt(NEAR) || one.outer_step != other.outer_step)
    return {};
  Footprint both = one;
  both.below = evolution.getSMinExpr(one.below, evolution.getAddExpr(other.below, distance));
  both.above = evolution.getSMaxExpr(one.above, evolution.getAddExpr(other.above, distance));
  return both;
}

bool Nest::add_hazard(const Hazard &hazard) {
  for (Hazard &known : hazards)
    if (auto store = joined(known.store, hazard.store), load = joined(known.load, hazard.load);
        store && load && known.is_earlier == hazard.is_earlier) {
      known = {*store, *load, hazard.is_earlier};
      return true;
    }
  hazards.push_back(hazard);
  return hazards.size() <= MOST_HAZARDS;
}
