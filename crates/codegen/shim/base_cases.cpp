// Where recursion branches, most calls are for leaves, which do little but save and restore registers. Each call gets a
// copy of the tests that lead to the base case, and of that case. Only if the tests fail is the procedure called.

#include "base_cases.h"

#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

/// Sizes count instructions. A larger base case dwarfs the cost of a call, which is all that inlining saves.
static const size_t LARGEST_BASE_CASE = 80;
/// With its copies, the procedure should fit a processor's cache of decoded instructions.
static const size_t LARGEST_PROCEDURE = 1500;

static SmallVector<CallInst *> calls_in(Function &caller, const Function &callee) {
  SmallVector<CallInst *> calls;
  for (Instruction &instruction : instructions(caller))
    if (auto *call = dyn_cast<CallInst>(&instruction); call && call->getCalledFunction() == &callee)
      calls.push_back(call);
  return calls;
}

/// Whether the procedure may run the block once more.
static bool can_repeat(const BasicBlock &block) {
  return none_of(block, [](const Instruction &instruction) {
    return instruction.mayHaveSideEffects() && !isa<NoAliasScopeDeclInst, AssumeInst>(instruction);
  });
}

/// Makes a copy of `whole` call it for all but the base case. It says whether what is left is worth inlining.
static bool cut_down(Function &copy, Function &whole) {
  df_iterator_default_set<BasicBlock *> recursive;
  for (CallInst *call : calls_in(copy, whole))
    for (BasicBlock *block : inverse_depth_first_ext(call->getParent(), recursive))
      (void)block;
  auto is_base = [&](BasicBlock *block) {
    return !recursive.contains(block) && !isa<UnreachableInst>(block->getTerminator());
  };
  auto is_test = [&](BasicBlock *block) {
    return can_repeat(*block) && (block->getSingleSuccessor() || any_of(successors(block), is_base));
  };
  if (!is_test(&copy.getEntryBlock()))
    return false;

  IRBuilder<> builder(BasicBlock::Create(copy.getContext(), "", &copy));
  if (DISubprogram *subprogram = copy.getSubprogram())
    builder.SetCurrentDebugLocation(DILocation::get(copy.getContext(), subprogram->getLine(), 0, subprogram));
  CallInst *call = builder.CreateCall(&whole, SmallVector<Value *>(make_pointer_range(copy.args())));
  call->setCallingConv(whole.getCallingConv());
  call->setAttributes(whole.getAttributes().removeFnAttributes(copy.getContext()));
  builder.CreateRet(call->getType()->isVoidTy() ? nullptr : call);

  bool has_base = false;
  SetVector<BasicBlock *> tests;
  tests.insert(&copy.getEntryBlock());
  for (size_t next = 0; next < tests.size(); ++next) {
    Instruction *branch = tests[next]->getTerminator();
    for (unsigned index = 0; index < branch->getNumSuccessors(); ++index) {
      BasicBlock *target = branch->getSuccessor(index);
      if (!recursive.contains(target)) {
        has_base |= is_base(target);
      } else if (tests.contains(target) || is_test(target)) {
        tests.insert(target);
      } else {
        target->removePredecessor(tests[next], true);
        branch->setSuccessor(index, call->getParent());
      }
    }
  }
  removeUnreachableBlocks(copy);
  for (Instruction &instruction : make_early_inc_range(reverse(copy.getEntryBlock())))
    if (isInstructionTriviallyDead(&instruction))
      instruction.eraseFromParent();
  return has_base && copy.getInstructionCount() <= LARGEST_BASE_CASE &&
         none_of(instructions(copy), IsaPred<AllocaInst>);
}

PreservedAnalyses BaseCasesPass::run(Module &module, ModuleAnalysisManager &) {
  bool has_changed = false;
  for (Function *function : to_vector(make_pointer_range(module))) {
    if (!function->hasExactDefinition() || function->isVarArg() || function->hasOptSize() ||
        function->hasFnAttribute(Attribute::NoInline) || function->getInstructionCount() > LARGEST_PROCEDURE)
      continue;
    auto calls = calls_in(*function, *function);
    if (calls.size() < 2)
      continue;
    ValueToValueMapTy originals;
    Function *copy = CloneFunction(function, originals);
    if (cut_down(*copy, *function) &&
        function->getInstructionCount() + calls.size() * copy->getInstructionCount() <= LARGEST_PROCEDURE)
      for (CallInst *call : calls) {
        InlineFunctionInfo info;
        call->setCalledFunction(copy);
        if (InlineFunction(*call, info).isSuccess())
          has_changed = true;
        else
          call->setCalledFunction(function);
      }
    copy->eraseFromParent();
  }
  return has_changed ? PreservedAnalyses::none() : PreservedAnalyses::all();
}
