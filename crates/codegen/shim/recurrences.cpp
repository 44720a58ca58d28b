// A sum in a DO loop must keep its order, so each addition waits for the one before. The sums of successive iterations
// of an outer loop are often independent, though. This pass computes several at once, one in each lane of a vector,
// with every operation as written. The outer loop stays as it is, but takes the results instead of running the loop.

#include "recurrences.h"
#include "floating/forms.h"
#include "floating/idle_lanes.h"
#include "nest.h"

#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/TargetParser/Triple.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/LoopSimplify.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

using namespace llvm;

namespace {

/// A footprint's addresses and distances, as computed before the inner loop.
struct Region {
  Value *first, *outer_step, *inner_step;
};

class Rewriter {
public:
  explicit Rewriter(Nest &nest)
      : nest(nest), preheader(nest.inner.getLoopPreheader()), function(*preheader->getParent()),
        expander(nest.evolution, ""), b(preheader->getTerminator()) {}

  void run();

private:
  Nest &nest;
  BasicBlock *preheader;
  Function &function;
  SCEVExpander expander;
  IRBuilder<> b;
  /// The counterparts of the needed instructions: vectors for the varying ones.
  DenseMap<Value *, Value *> copies;
  DenseMap<Instruction *, Region> regions;
  DenseMap<Instruction *, Value *> steps;
  /// The lanes that take an edge of the inner loop.
  DenseMap<std::pair<BasicBlock *, BasicBlock *>, Value *> edges;
  Value *index = nullptr;
  /// What a lane that is not active reads.
  Value *harmless = nullptr;

  static Type *wide(Type *type) { return FixedVectorType::get(type, LANES); }
  Value *expand(const SCEV *value) { return expander.expandCodeFor(value, nullptr, preheader->getTerminator()); }
  BasicBlock *new_block() { return BasicBlock::Create(function.getContext(), "", &function, nest.inner.getHeader()); }
  AllocaInst *new_slot(Type *type) { return IRBuilder<>(&function.getEntryBlock().front()).CreateAlloca(type); }
  Value *scaled(Value *step, unsigned times) { return b.CreateMul(step, ConstantInt::get(step->getType(), times)); }

  Value *is_apart(const Hazard &hazard, function_ref<Value *(const SCEV *)> expanded);
  Value *copy_of(Value *value);
  Value *lanes_of(Value *value);
  Value *widen(Instruction &instruction, Value *mask);
  Value *widen_load(LoadInst &load, Value *mask);
  void copy_block(BasicBlock &block);
  void copy_loop(Value *repeats);
};

/// Whether what each lane reads lies outside all that is stored before the inner loop would have read it.
Value *Rewriter::is_apart(const Hazard &hazard, function_ref<Value *(const SCEV *)> expanded) {
  auto limit = [&](const Footprint &footprint, const SCEV *side) {
    return b.CreatePtrAdd(expanded(footprint.first), expanded(side));
  };
  const auto &[store, load, is_earlier] = hazard;
  Value *store_step = expanded(store.outer_step), *zero = Constant::getNullValue(store_step->getType());
  Value *all = b.getTrue();
  for (unsigned lane = !is_earlier; lane < LANES; ++lane) {
    Value *moved = scaled(store_step, lane - !is_earlier), *ahead = scaled(expanded(load.outer_step), lane);
    Value *least = b.CreatePtrAdd(limit(store, store.below), b.CreateBinaryIntrinsic(Intrinsic::smin, moved, zero));
    Value *end = b.CreatePtrAdd(limit(store, store.above), b.CreateBinaryIntrinsic(Intrinsic::smax, moved, zero));
    Value *is_below = b.CreateICmpULE(b.CreatePtrAdd(limit(load, load.above), ahead), least);
    Value *is_above = b.CreateICmpUGE(b.CreatePtrAdd(limit(load, load.below), ahead), end);
    all = b.CreateAnd(all, b.CreateOr(is_below, is_above));
  }
  // The bounds of a loop that does not run may be poison.
  return b.CreateFreeze(all);
}

Value *Rewriter::copy_of(Value *value) { return copies.lookup_or(value, value); }

Value *Rewriter::lanes_of(Value *value) {
  return nest.varying.contains(value) ? copies.lookup(value) : b.CreateVectorSplat(LANES, copy_of(value));
}

Value *Rewriter::widen_load(LoadInst &load, Value *mask) {
  const Region &region = regions[&load];
  Type *type = load.getType();
  Value *first = region.first;
  if (nest.inner.contains(&load))
    first =
        b.CreatePtrAdd(first, b.CreateMul(b.CreateZExtOrTrunc(index, region.inner_step->getType()), region.inner_step));
  auto *step = dyn_cast<ConstantInt>(region.outer_step);
  if (step && !mask && step->equalsInt(load.getDataLayout().getTypeAllocSize(type)) && !type->isIntegerTy(1))
    return b.CreateAlignedLoad(wide(type), first, load.getAlign());
  Value *lanes = PoisonValue::get(wide(type));
  for (unsigned lane = 0; lane < LANES; ++lane) {
    Value *address = b.CreatePtrAdd(first, scaled(region.outer_step, lane));
    if (mask)
      address = b.CreateSelect(b.CreateExtractElement(mask, lane), address, harmless);
    lanes = b.CreateInsertElement(lanes, b.CreateAlignedLoad(type, address, Align(1)), lane);
  }
  return lanes;
}

/// Without a mask, all lanes are active.
Value *Rewriter::widen(Instruction &instruction, Value *mask) {
  Type *type = wide(instruction.getType());
  if (auto *load = dyn_cast<LoadInst>(&instruction))
    return widen_load(*load, mask);
  if (Value *step = steps.lookup(&instruction)) {
    Value *offsets = b.CreateMul(b.CreateStepVector(type), b.CreateVectorSplat(LANES, step));
    return b.CreateAdd(b.CreateVectorSplat(LANES, &instruction), offsets);
  }
  auto *call = dyn_cast<IntrinsicInst>(&instruction);
  SmallVector<Value *> operands;
  for (Value *operand : call ? call->args() : instruction.operands())
    operands.push_back(lanes_of(operand));
  if (call)
    return b.CreateIntrinsic(type, call->getIntrinsicID(), operands, isa<FPMathOperator>(call) ? call : nullptr);
  Instruction *copy = instruction.clone();
  copy->dropUnknownNonDebugMetadata();
  copy->mutateType(type);
  for (auto [position, operand] : enumerate(operands))
    copy->setOperand(position, operand);
  return b.Insert(copy);
}

/// Branches become masks, and a block that no lane enters is skipped.
void Rewriter::copy_block(BasicBlock &block) {
  Value *none = Constant::getNullValue(wide(b.getInt1Ty())), *mask = nullptr;
  if (&block != nest.inner.getHeader())
    for (PHINode &merge : block.phis())
      if (nest.needed.contains(&merge)) {
        Value *value = lanes_of(merge.getIncomingValue(0));
        for (BasicBlock *from : drop_begin(merge.blocks()))
          value = b.CreateSelect(edges.lookup({from, &block}), lanes_of(merge.getIncomingValueForBlock(from)), value);
        copies[&merge] = value;
      }
  BasicBlock *before = b.GetInsertBlock(), *after = nullptr;
  if (nest.is_conditional(&block)) {
    mask = none;
    for (BasicBlock *from : predecessors(&block))
      mask = b.CreateOr(edges.lookup({from, &block}), mask);
    BasicBlock *taken = new_block();
    b.CreateCondBr(b.CreateOrReduce(mask), taken, after = new_block());
    b.SetInsertPoint(taken);
  }
  auto is_needed = [&](Instruction &instruction) { return nest.needed.contains(&instruction); };
  auto body = make_filter_range(make_range(block.getFirstNonPHIIt(), block.end()), is_needed);
  IdleLanes idle_lanes(mask);
  for (Instruction &instruction : body) {
    if (nest.varying.contains(&instruction)) {
      Value *lanes = widen(instruction, mask);
      if (auto *operation = dyn_cast<Instruction>(lanes); mask && operation && may_signal(*operation))
        idle_lanes.protect(*operation);
      copies[&instruction] = lanes;
      continue;
    }
    Instruction *copy = instruction.clone();
    copy->dropUnknownNonDebugMetadata();
    for (Use &operand : copy->operands())
      operand = copy_of(operand);
    copies[&instruction] = b.Insert(copy);
  }
  if (after) {
    BasicBlock *taken = b.GetInsertBlock();
    b.CreateBr(after);
    b.SetInsertPoint(after);
    for (Instruction &instruction : body) {
      Value *&copy = copies[&instruction];
      PHINode *merged = b.CreatePHI(copy->getType(), 2);
      merged->addIncoming(copy, taken);
      merged->addIncoming(Constant::getNullValue(copy->getType()), before);
      copy = merged;
    }
  }
  if (nest.inner.isLoopLatch(&block))
    return;
  auto *branch = cast<BranchInst>(block.getTerminator());
  Value *active = mask ? mask : b.CreateNot(none);
  if (branch->isUnconditional() || branch->getSuccessor(0) == branch->getSuccessor(1)) {
    edges[{&block, branch->getSuccessor(0)}] = active;
    return;
  }
  Value *holds = lanes_of(branch->getCondition());
  edges[{&block, branch->getSuccessor(0)}] = b.CreateLogicalAnd(active, holds);
  edges[{&block, branch->getSuccessor(1)}] = b.CreateLogicalAnd(active, b.CreateNot(holds));
}

void Rewriter::copy_loop(Value *repeats) {
  Loop &inner = nest.inner;
  SmallVector<std::pair<PHINode *, Value *>> carried;
  auto incoming = [&](PHINode *phi, BasicBlock *from) {
    Value *value = phi->getIncomingValueForBlock(from);
    return nest.varying.contains(phi) ? lanes_of(value) : copy_of(value);
  };
  for (PHINode &phi : inner.getHeader()->phis())
    if (nest.needed.contains(&phi))
      carried.emplace_back(&phi, incoming(&phi, preheader));
  BasicBlock *before = b.GetInsertBlock(), *header = new_block();
  b.CreateBr(header);
  b.SetInsertPoint(header);
  auto start_at = [&](Value *first) {
    PHINode *phi = b.CreatePHI(first->getType(), 2);
    phi->addIncoming(first, before);
    return phi;
  };
  PHINode *counter = start_at(Constant::getNullValue(repeats->getType()));
  index = counter;
  for (auto [phi, first] : carried)
    copies[phi] = start_at(first);
  for (BasicBlock *block : nest.blocks)
    copy_block(*block);
  for (auto [phi, first] : carried) {
    Value *next = incoming(phi, inner.getLoopLatch());
    cast<PHINode>(copies[phi])->addIncoming(next, b.GetInsertBlock());
  }
  counter->addIncoming(b.CreateAdd(counter, ConstantInt::get(counter->getType(), 1)), b.GetInsertBlock());
  BasicBlock *done = new_block();
  b.CreateCondBr(b.CreateICmpEQ(counter, repeats), done, header);
  b.SetInsertPoint(done);
}

void Rewriter::run() {
  // Whatever asks the analyses comes before the first change to the control flow.
  BasicBlock *exit = nest.inner.getExitBlock(), *header = nest.inner.getHeader();
  DenseMap<const SCEV *, Value *> bounds;
  for (const Hazard &hazard : nest.hazards)
    for (const Footprint &footprint : {hazard.store, hazard.load})
      for (const SCEV *value : {footprint.first, footprint.below, footprint.above, footprint.outer_step})
        bounds[value] = expand(value);
  SmallVector<Instruction *> inputs;
  for (Instruction *instruction : nest.needed) {
    if (auto found = nest.footprints.find(instruction); found != nest.footprints.end())
      regions[instruction] = {expand(found->second.first), expand(found->second.outer_step),
                              expand(found->second.inner_step)};
    if (const SCEV *step = nest.steps.lookup(instruction))
      steps[instruction] = expand(step);
    if (nest.varying.contains(instruction) && !nest.inner.contains(instruction))
      inputs.push_back(instruction);
  }
  sort(inputs, [&](Instruction *x, Instruction *y) {
    return x->getParent() == y->getParent() ? x->comesBefore(y)
                                            : nest.dominators.dominates(x->getParent(), y->getParent());
  });
  Value *repeats = expand(nest.inner_repeats), *rest = expand(nest.outer_rest);
  expander.clear();

  // The lane whose results are due next, or `LANES` if there is none.
  AllocaInst *next_lane = new_slot(b.getInt64Ty());
  harmless = new_slot(b.getInt64Ty());
  IRBuilder<>(nest.outer.getLoopPreheader()->getTerminator()).CreateStore(b.getInt64(LANES), next_lane);
  BasicBlock *consider = new_block(), *check = new_block(), *compute = new_block(), *take = new_block();
  BasicBlock *original = new_block();
  b.CreateCondBr(b.CreateICmpNE(b.CreateLoad(b.getInt64Ty(), next_lane), b.getInt64(LANES)), take, consider);
  preheader->getTerminator()->eraseFromParent();
  b.SetInsertPoint(original);
  b.CreateBr(header);

  b.SetInsertPoint(consider);
  auto is_at_least = [&](Value *count, unsigned least) {
    return b.CreateICmpUGE(b.CreateZExtOrTrunc(count, b.getInt64Ty()), b.getInt64(least));
  };
  Value *is_long = is_at_least(repeats, SHORTEST_RECURRENCE - 1);
  b.CreateCondBr(b.CreateAnd(is_long, is_at_least(rest, LANES - 1)), check, original);
  b.SetInsertPoint(check);
  Value *is_safe = b.getTrue();
  for (const Hazard &hazard : nest.hazards)
    is_safe = b.CreateAnd(is_apart(hazard, [&](const SCEV *value) { return bounds.lookup(value); }), is_safe);
  b.CreateCondBr(is_safe, compute, original);

  b.SetInsertPoint(compute);
  for (Instruction *input : inputs) {
    Value *lanes = widen(*input, nullptr);
    copies[input] = lanes;
  }
  copy_loop(repeats);
  SmallVector<AllocaInst *> buffers;
  for (PHINode *result : nest.results) {
    AllocaInst *buffer = buffers.emplace_back(new_slot(ArrayType::get(result->getType(), LANES)));
    b.CreateAlignedStore(lanes_of(result->getIncomingValue(0)), buffer, buffer->getAlign());
  }
  b.CreateStore(b.getInt64(0), next_lane);
  b.CreateBr(take);
  header->replacePhiUsesWith(preheader, original);

  b.SetInsertPoint(take);
  Value *lane = b.CreateLoad(b.getInt64Ty(), next_lane);
  b.CreateStore(b.CreateAdd(lane, b.getInt64(1)), next_lane);
  for (auto [result, buffer] : zip(nest.results, buffers))
    result->addIncoming(b.CreateLoad(result->getType(), b.CreateGEP(result->getType(), buffer, lane)), take);
  b.CreateBr(exit);

  nest.dominators.recalculate(function);
  PromoteMemToReg({next_lane}, nest.dominators);
}

} // namespace

/// Whether the next value of a real that the loop carries is computed from it by an operation that must stay in order.
static bool is_ordered_recurrence(PHINode &phi, const Loop &loop) {
  if (!phi.getType()->isFloatingPointTy())
    return false;
  SetVector<Instruction *> dependents;
  dependents.insert(&phi);
  bool is_cycle = false, is_ordered = false;
  for (size_t next = 0; next < dependents.size(); ++next)
    for (User *user : dependents[next]->users())
      if (auto *instruction = cast<Instruction>(user); loop.contains(instruction)) {
        is_cycle |= instruction == &phi;
        is_ordered |= isa<BinaryOperator, FCmpInst>(instruction) && isa<FPMathOperator>(instruction) &&
                      !instruction->hasAllowReassoc();
        dependents.insert(instruction);
      }
  return is_cycle && is_ordered;
}

/// An x86 processor adds sooner than it multiplies and adds, and the product need not wait for the sum.
static bool unfuse_sum(PHINode &phi, const Loop &loop) {
  auto *sum = phi.hasOneUse() ? dyn_cast<BinaryOperator>(phi.user_back()) : nullptr;
  if (!sum || !is_contained({Instruction::FAdd, Instruction::FSub}, sum->getOpcode()) || !loop.contains(sum))
    return false;
  sum->setHasAllowContract(false);
  return true;
}

/// Whether the rest of an iteration is done while the recurrence waits, so that vectors would gain nothing.
static bool is_bound_by_latency(const Loop &loop) {
  // An addition takes four cycles, in each of which two loads or operations can start.
  const unsigned HIDDEN = 8;
  unsigned work = 0;
  for (BasicBlock *block : loop.blocks())
    for (Instruction &instruction : *block)
      if (instruction.getOpcode() == Instruction::FDiv || (isa<CallInst>(instruction) && may_signal(instruction)))
        work += HIDDEN;
      else
        work += isa<LoadInst, StoreInst>(instruction) || may_signal(instruction);
  return work <= HIDDEN;
}

PreservedAnalyses RecurrencesPass::run(Function &function, FunctionAnalysisManager &analyses) {
  bool is_x86 = function.getParent()->getTargetTriple().isX86(), has_changed = false;
  SmallVector<BasicBlock *> headers;
  for (Loop *loop : analyses.getResult<LoopAnalysis>(function).getLoopsInPreorder()) {
    if (!loop->isInnermost())
      continue;
    bool has_recurrence = false;
    bool is_kept_scalar = getOptionalBoolLoopAttribute(loop, "llvm.loop.vectorize.enable") == false;
    for (PHINode &phi : loop->getHeader()->phis())
      if (is_ordered_recurrence(phi, *loop)) {
        has_recurrence = true;
        has_changed |= is_x86 && unfuse_sum(phi, *loop);
      }
    auto is_ordered_sum = [&](PHINode &phi) {
      RecurrenceDescriptor sum;
      return phi.getType()->isFloatingPointTy() && loop->getLoopPreheader() && loop->getLoopLatch() &&
             RecurrenceDescriptor::isReductionPHI(&phi, loop, sum) && sum.isOrdered();
    };
    if (has_recurrence && hasVectorizeTransformation(loop) == TM_Unspecified && is_bound_by_latency(*loop) &&
        any_of(loop->getHeader()->phis(), is_ordered_sum))
      for (const char *name : {"llvm.loop.vectorize.width", "llvm.loop.interleave.count"})
        addStringMetadataToLoop(loop, name, 1);
    auto has_store = [](BasicBlock *block) { return any_of(*block, IsaPred<StoreInst>); };
    if (has_recurrence && !loop->isOutermost() && !function.hasOptSize() && !is_kept_scalar &&
        none_of(loop->blocks(), has_store))
      headers.push_back(loop->getHeader());
  }
  for (BasicBlock *header : headers) {
    auto &loops = analyses.getResult<LoopAnalysis>(function);
    auto &dominators = analyses.getResult<DominatorTreeAnalysis>(function);
    auto &evolution = analyses.getResult<ScalarEvolutionAnalysis>(function);
    Loop *inner = loops.getLoopFor(header);
    simplifyLoop(inner->getParentLoop(), &dominators, &loops, &evolution, nullptr, nullptr, false);
    formLCSSARecursively(*inner->getParentLoop(), dominators, &loops, &evolution);
    Nest nest(*inner, loops, dominators, evolution);
    if (inner->isInnermost() && nest.analyze(analyses.getResult<AAManager>(function))) {
      Rewriter(nest).run();
      analyses.invalidate(function, PreservedAnalyses::none());
    }
  }
  return has_changed || !headers.empty() ? PreservedAnalyses::none() : PreservedAnalyses::all();
}
