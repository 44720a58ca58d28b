#include "conditional_loads.h"
#include "around_pass.h"
#include "predicates.h"

#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/NoFolder.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Vectorize/LoopVectorize.h"

using namespace llvm;

static const uint64_t LARGEST_NUMBER = 16;

namespace {

class Loads {
public:
  void hoist(Loop &loop, Predicates predicates, AAResults &aliases);
  void put_back();
  bool empty() const { return hoisted.empty(); }

private:
  /// Each is used only by `select(the block is entered, load, 0)`, which stands where it stood.
  SmallVector<WeakVH> hoisted;
  /// The selections of the original loops.
  SmallVector<WeakVH> originals;
};

void Loads::hoist(Loop &loop, Predicates predicates, AAResults &aliases) {
  if (predicates.conditional_blocks.empty() || !loop.getLoopPreheader())
    return;
  SmallVector<Instruction *> writers;
  for (BasicBlock *block : loop.blocks())
    for (Instruction &instruction : *block)
      if (instruction.mayWriteToMemory())
        writers.push_back(&instruction);
  auto is_invariant = [&](LoadInst &load) {
    auto changes_it = [&](Instruction *writer) {
      return isModSet(aliases.getModRefInfo(writer, MemoryLocation::get(&load)));
    };
    return loop.isLoopInvariant(load.getPointerOperand()) && none_of(writers, changes_it);
  };
  for (BasicBlock *block : predicates.conditional_blocks)
    for (Instruction &instruction : make_early_inc_range(*block)) {
      auto *load = dyn_cast<LoadInst>(&instruction);
      Type *type = instruction.getType();
      bool is_number = type->isFloatingPointTy() || (type->isIntegerTy() && type->getIntegerBitWidth() > 1);
      if (!load || !load->isSimple() || !is_number || type->getScalarSizeInBits() > 8 * LARGEST_NUMBER ||
          !is_invariant(*load))
        continue;
      Value *is_entered = predicates.of_block(*block), *zero = Constant::getNullValue(type);
      auto *choice = cast<SelectInst>(IRBuilder<NoFolder>(load).CreateSelect(is_entered, zero, zero));
      load->replaceAllUsesWith(choice);
      choice->setTrueValue(load);
      load->moveBefore(loop.getLoopPreheader()->getTerminator()->getIterator());
      hoisted.push_back(load);
      originals.push_back(choice);
    }
}

} // namespace

static GlobalVariable *zeros(Module &module) {
  auto *type = ArrayType::get(Type::getInt8Ty(module.getContext()), LARGEST_NUMBER);
  return module.getOrInsertGlobal("rflang.zeros", type, [&] {
    auto *global = new GlobalVariable(module, type, true, GlobalValue::PrivateLinkage, Constant::getNullValue(type),
                                      "rflang.zeros");
    global->setAlignment(Align(LARGEST_NUMBER));
    return global;
  });
}

/// Repeats, in front of a copy of the selection, the load and the steps by which the vectorizer has broadcast it.
static void reload(Use &arm, ArrayRef<Instruction *> steps) {
  auto *choice = cast<SelectInst>(arm.getUser());
  IRBuilder<> b(choice);
  Value *is_needed = b.CreateFreeze(choice->getCondition());
  if (&arm != &choice->getOperandUse(1))
    is_needed = b.CreateNot(is_needed);
  if (is_needed->getType()->isVectorTy())
    is_needed = b.CreateOrReduce(is_needed);
  auto *load = cast<LoadInst>(steps.front());
  Value *address = b.CreateSelect(is_needed, load->getPointerOperand(), zeros(*choice->getModule()));
  Instruction *value = b.CreateAlignedLoad(load->getType(), address, std::min(load->getAlign(), Align(LARGEST_NUMBER)));
  value->setAAMetadata(load->getAAMetadata());
  for (auto [source, step] : zip(steps, steps.drop_front())) {
    Instruction *copy = b.Insert(step->clone());
    copy->replaceUsesOfWith(source, value);
    value = copy;
  }
  arm = value;
}

static void reload_for_users(SmallVectorImpl<Instruction *> &steps) {
  for (Use &use : make_early_inc_range(steps.back()->uses())) {
    auto *user = cast<Instruction>(use.getUser());
    if (isa<SelectInst>(user)) {
      reload(use, steps);
    } else if (isa<InsertElementInst, ShuffleVectorInst, CastInst, FreezeInst>(user)) {
      steps.push_back(user);
      reload_for_users(steps);
      steps.pop_back();
      if (user->use_empty())
        user->eraseFromParent();
    }
  }
}

void Loads::put_back() {
  SmallVector<WeakTrackingVH> unused;
  for (Value *handle : originals)
    if (auto *choice = cast_or_null<SelectInst>(handle)) {
      Instruction *load = cast<Instruction>(choice->getTrueValue())->clone();
      load->insertBefore(choice->getIterator());
      choice->replaceAllUsesWith(load);
      unused.push_back(choice->getCondition());
      choice->eraseFromParent();
    }
  for (Value *handle : hoisted)
    if (auto *load = cast_or_null<Instruction>(handle)) {
      SmallVector<Instruction *> steps{load};
      reload_for_users(steps);
      unused.push_back(load);
    }
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(unused);
  hoisted.clear();
  originals.clear();
}

void vectorize_conditional_loads(PassInstrumentationCallbacks &callbacks, FunctionAnalysisManager &analyses) {
  auto loads = std::make_shared<Loads>();
  auto before = [loads, &analyses](Function &function) {
    auto &loops = analyses.getResult<LoopAnalysis>(function);
    for (Loop *loop : loops.getLoopsInPreorder())
      if (loop->isInnermost() && loop->getNumBlocks() > 1)
        loads->hoist(*loop, {*loop, loops, analyses.getResult<DominatorTreeAnalysis>(function)},
                     analyses.getResult<AAManager>(function));
    if (!loads->empty())
      analyses.invalidate(function, PreservedAnalyses::allInSet<CFGAnalyses>());
  };
  auto after = [loads, &analyses](Function &function) {
    if (loads->empty())
      return;
    loads->put_back();
    analyses.invalidate(function, PreservedAnalyses::allInSet<CFGAnalyses>());
  };
  run_around<LoopVectorizePass>(callbacks, before, after);
}
