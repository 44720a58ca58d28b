// LLVM's optimisation pipeline, with plugins, profiles and a vector library.

#include "base_cases.h"
#include "loop_hints.h"
#include "recurrences.h"
#include "shim.h"
#include "wide_vectors.h"

#include "llvm-c/TargetMachine.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Passes/StandardInstrumentations.h"
#include "llvm/Plugins/PassPlugin.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/Utils/LoopSimplify.h"

#include <mutex>

using namespace llvm;

using PluginEntry = PassPluginLibraryInfo (*)();

struct Pipeline {
  /// 0 to 3, then 4 for `-Os` and 5 for `-Oz`.
  int level;
  Lto lto;
  bool vectorize_loops, vectorize_slp, unroll_loops, interchange_loops, fuse_loops, version_loops;
  bool log_passes;
  bool generate_profile;
  /// The profile to write or to read, or null.
  const char *profile;
  const PluginEntry *plugins;
  size_t plugin_count;
};

extern "C" unsigned rflang_wanted_plugin_version() { return LLVM_PLUGIN_API_VERSION; }

extern "C" unsigned rflang_plugin_version(PluginEntry entry) { return entry().APIVersion; }

/// Whether the plugin wrote the output itself, in place of the back end.
extern "C" bool rflang_plugin_emits(PluginEntry entry, LLVMModuleRef module, LLVMTargetMachineRef machine,
                                    bool assembly, Sink sink) {
  SmallString<0> bytes;
  raw_svector_ostream stream(bytes);
  auto type = assembly ? CodeGenFileType::AssemblyFile : CodeGenFileType::ObjectFile;
  auto callback = entry().PreCodeGenCallback;
  if (!callback || !callback(*unwrap(module), *reinterpret_cast<TargetMachine *>(machine), type, stream))
    return false;
  sink(bytes);
  return true;
}

/// For what LLVM has no other setting. `-mllvm` comes first.
static void set_default(StringRef name, StringRef value) {
  if (cl::Option *option = cl::getRegisteredOptions().lookup(name); option && !option->getNumOccurrences())
    option->addOccurrence(0, name, value);
}

/// The settings hold for the whole process, whose jobs all have the same options.
static void tune(const Pipeline &pipeline, const Triple &triple) {
  // Two columns of a matrix are apart, but a test for all the columns at once would always fail.
  set_default("hoist-runtime-checks", "false");
  // More would seldom be faster, and would need a second vector loop for what is left over.
  if (triple.isX86())
    set_default("force-target-max-vector-interleave", "2");
  set_default("unroll-add-parallel-reductions", "true");
  if (!pipeline.version_loops)
    set_default("enable-mem-access-versioning", "false");
}

/// Tells the optimiser that the runtime's allocator is like `malloc` and `free`.
static void describe_allocator(Module &module) {
  auto describe = [&](StringRef name, MemoryEffects effects, AllocFnKind kind) {
    Function *function = module.getFunction(name);
    if (!function || !function->isDeclaration() || function->arg_empty())
      return;
    function->setMemoryEffects(effects | MemoryEffects::inaccessibleMemOnly());
    function->setWillReturn();
    if (kind == AllocFnKind::Unknown)
      return;
    function->addFnAttr("alloc-family", "rflang");
    function->addFnAttr(Attribute::getWithAllocKind(module.getContext(), kind));
    if (kind == AllocFnKind::Free) {
      function->addParamAttr(0, Attribute::AllocatedPointer);
      function->addParamAttr(0, Attribute::getWithCaptureInfo(module.getContext(), CaptureInfo::none()));
    } else {
      function->addRetAttr(Attribute::NonNull);
    }
  };
  describe("rflang_allocate", MemoryEffects::argMemOnly(ModRefInfo::Ref), AllocFnKind::Alloc | AllocFnKind::Uninitialized);
  // ALLOCATE must report a failure even if the storage is never used.
  describe("rflang_try_allocate", MemoryEffects::none(), AllocFnKind::Unknown);
  describe("rflang_free", MemoryEffects::argMemOnly(), AllocFnKind::Free);
}

/// The runtime has a faster and more accurate function for glibc's vector of four powers.
static void use_own_power(Module &module) {
  Function *theirs = module.getFunction("_ZGVdN4vv_pow");
  if (!theirs || !theirs->isDeclaration())
    return;
  for (User *user : make_early_inc_range(theirs->users()))
    if (auto *call = dyn_cast<CallInst>(user); call && call->getCalledFunction() == theirs)
      call->setCalledFunction(
          module.getOrInsertFunction("rflang_power_4", theirs->getFunctionType(), theirs->getAttributes()));
}

static void add_own_passes(PassBuilder &builder, const Pipeline &pipeline, const Triple &triple) {
  if (!pipeline.vectorize_loops || pipeline.level < 2 || pipeline.lto != Lto::None || triple.isGPU())
    return;
  builder.registerOptimizerEarlyEPCallback([](ModulePassManager &passes, OptimizationLevel, ThinOrFullLTOPhase) {
    passes.addPass(BaseCasesPass());
    passes.addPass(createModuleToFunctionPassAdaptor(LoopSimplifyPass()));
    passes.addPass(createModuleToFunctionPassAdaptor(LoopHintsPass()));
  });
  builder.registerVectorizerStartEPCallback(
      [](FunctionPassManager &passes, OptimizationLevel) { passes.addPass(RecurrencesPass()); });
  if (triple.getArch() != Triple::x86_64 || !triple.isOSLinux())
    return;
  builder.registerOptimizerEarlyEPCallback([](ModulePassManager &passes, OptimizationLevel level, ThinOrFullLTOPhase) {
    passes.addPass(WidenPass(level == OptimizationLevel::O3));
  });
  builder.registerOptimizerLastEPCallback(
      [](ModulePassManager &passes, OptimizationLevel, ThinOrFullLTOPhase) { passes.addPass(DispatchPass()); });
}

extern "C" void rflang_optimize(LLVMModuleRef module_handle, LLVMTargetMachineRef machine_handle,
                                const Pipeline &pipeline) {
  Module &module = *unwrap(module_handle);
  auto *machine = reinterpret_cast<TargetMachine *>(machine_handle);

  static std::once_flag tuned;
  std::call_once(tuned, tune, pipeline, module.getTargetTriple());
  if (pipeline.level > 0)
    describe_allocator(module);

  PipelineTuningOptions tuning;
  tuning.LoopVectorization = pipeline.vectorize_loops;
  tuning.SLPVectorization = pipeline.vectorize_slp;
  tuning.LoopUnrolling = tuning.LoopInterleaving = pipeline.unroll_loops;
  tuning.LoopInterchange = pipeline.interchange_loops;
  tuning.LoopFusion = pipeline.fuse_loops;

  std::optional<PGOOptions> profile;
  if (pipeline.profile)
    profile.emplace(pipeline.profile, "", "", "", pipeline.generate_profile ? PGOOptions::IRInstr : PGOOptions::IRUse);

  LoopAnalysisManager loops;
  FunctionAnalysisManager functions;
  CGSCCAnalysisManager cycles;
  ModuleAnalysisManager modules;
  PassInstrumentationCallbacks callbacks;
  StandardInstrumentations instrumentations(module.getContext(), pipeline.log_passes);
  instrumentations.registerCallbacks(callbacks, &modules);

  PassBuilder builder(machine, tuning, profile, &callbacks);
  add_own_passes(builder, pipeline, module.getTargetTriple());
  for (PluginEntry entry : ArrayRef(pipeline.plugins, pipeline.plugin_count))
    if (auto register_callbacks = entry().RegisterPassBuilderCallbacks)
      register_callbacks(builder);

  TargetLibraryInfoImpl library(module.getTargetTriple(), machine->Options.VecLib);
  functions.registerPass([&] { return TargetLibraryAnalysis(library); });
  builder.registerModuleAnalyses(modules);
  builder.registerCGSCCAnalyses(cycles);
  builder.registerFunctionAnalyses(functions);
  builder.registerLoopAnalyses(loops);
  builder.crossRegisterProxies(loops, functions, cycles, modules);

  using Level = OptimizationLevel;
  const Level levels[] = {Level::O0, Level::O1, Level::O2, Level::O3, Level::Os, Level::Oz};
  Level level = levels[pipeline.level];
  ModulePassManager passes = pipeline.lto == Lto::Full   ? builder.buildLTOPreLinkDefaultPipeline(level)
                             : pipeline.lto == Lto::Thin ? builder.buildThinLTOPreLinkDefaultPipeline(level)
                                                         : builder.buildPerModuleDefaultPipeline(level);
  passes.run(module, modules);
  if (module.getTargetTriple().isOSLinux())
    use_own_power(module);
}
