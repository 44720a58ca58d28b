// Reads FIR or HLFIR from standard input, and writes LLVM bitcode that has not been optimised by LLVM.
//
// Messages are lines of the form FILE:LINE:COLUMN: LEVEL: TEXT, or LEVEL: TEXT. The status is 0, one of `Status`, or that of
// a signal. `frontend/src/fir.rs` is the other side.

#include "flang/Optimizer/Dialect/Support/FIRContext.h"
#include "flang/Optimizer/Passes/Pipelines.h"
#include "flang/Optimizer/Support/DataLayout.h"
#include "flang/Optimizer/Support/InitFIR.h"
#include "mlir/IR/AsmState.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassInstrumentation.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Target/LLVMIR/Export.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"

#include <csignal>
#include <unistd.h>

namespace {

namespace cl = llvm::cl;

enum Status { Success, NotLowered, NotParsed };

// LLVM has many options of its own, so these have a prefix.
cl::opt<std::string> name("input-name", cl::init("<stdin>")), triple("input-triple"), layout("input-data-layout"),
    cpu("input-cpu"), features("input-features"), split_dwarf("input-split-dwarf-file");
cl::opt<unsigned> level("input-level"), dwarf_version("input-dwarf-version");
cl::opt<bool> underscoring("input-underscoring", cl::init(true)), stack_arrays("input-stack-arrays"),
    loop_versioning("input-loop-versioning"), openmp("input-openmp"), wraps("input-wraps");
cl::opt<llvm::codegenoptions::DebugInfoKind>
    debug_info("input-debug", cl::init(llvm::codegenoptions::NoDebugInfo),
               cl::values(clEnumValN(llvm::codegenoptions::DebugLineTablesOnly, "lines", ""),
                          clEnumValN(llvm::codegenoptions::FullDebugInfo, "full", "")));
using ComplexRange = Fortran::frontend::CodeGenOptions::ComplexRangeKind;
cl::opt<ComplexRange> complex_range("input-complex-range", cl::init(ComplexRange::CX_Full),
                                    cl::values(clEnumValN(ComplexRange::CX_Full, "full", ""),
                                               clEnumValN(ComplexRange::CX_Improved, "improved", ""),
                                               clEnumValN(ComplexRange::CX_Basic, "basic", "")));

std::string place_of(mlir::Location location) {
  auto place = location->findInstanceOf<mlir::FileLineColLoc>();
  if (!place || !place.getLine())
    return "";
  return llvm::formatv("{0}:{1}:{2}: ", place.getFilename().strref(), place.getLine(), place.getColumn());
}

void print(const mlir::Diagnostic &diagnostic) {
  const char *levels[] = {"note", "warning", "error", "remark"};
  std::string text = diagnostic.str();
  // That note would print a whole function.
  if (!llvm::StringRef(text).starts_with("see current operation"))
    llvm::errs() << place_of(diagnostic.getLocation()) << levels[int(diagnostic.getSeverity())] << ": " << text << "\n";
  for (const mlir::Diagnostic &note : diagnostic.getNotes())
    print(note);
}

/// What to say if the libraries crash. A signal handler cannot put it together.
std::string last_words;

void note_work(mlir::Operation *operation, llvm::StringRef work) {
  // A module's own place says nothing, and that of its only definition does.
  if (auto module = llvm::dyn_cast<mlir::ModuleOp>(operation); module && !module.getBody()->empty()) {
    auto definitions = llvm::make_filter_range(*module.getBody(), [](mlir::Operation &it) {
      return it.getNumRegions() && !it.getRegion(0).empty();
    });
    operation = llvm::hasSingleElement(definitions) ? &*definitions.begin() : operation;
  }
  std::string place = place_of(operation->getLoc());
  last_words = (place.empty() ? name + ":1:1: " : place) + "error: flang's " + work.str() + " cannot handle this\n";
}

struct Progress : mlir::PassInstrumentation {
  void runBeforePass(mlir::Pass *pass, mlir::Operation *operation) override {
    note_work(operation, ("pass '" + pass->getName() + "'").str());
  }
};

[[noreturn]] void give_up(int) {
  (void)!write(STDERR_FILENO, last_words.data(), last_words.size());
  _exit(NotLowered);
}

void catch_crashes() {
  // An overflow of the stack leaves no room for the handler there.
  static char stack[1 << 16];
  stack_t alternative = {stack, 0, sizeof stack};
  sigaltstack(&alternative, nullptr);
  struct sigaction action = {};
  action.sa_handler = give_up;
  action.sa_flags = SA_ONSTACK;
  for (int number : {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGTRAP})
    sigaction(number, &action, nullptr);
  llvm::install_fatal_error_handler([](void *, const char *reason, bool) {
    // It follows a diagnostic that has the place.
    if (llvm::StringRef(reason) == "aborting")
      _exit(NotLowered);
    last_words.insert(last_words.size() - 1, std::string(": ") + reason);
    give_up(0);
  });
}

void set_target(mlir::ModuleOp module) {
  auto written = module->getAttrOfType<mlir::StringAttr>("llvm.target_triple");
  if (written && written.getValue() != triple && !module.getBody()->empty())
    llvm::errs() << "warning: overriding the module target triple with " << triple << "\n";
  fir::setTargetTriple(module, triple);
  fir::setTargetCPU(module, cpu);
  fir::setTargetFeatures(module, features);
  fir::support::setMLIRDataLayout(module, llvm::DataLayout(layout));
}

MLIRToLLVMPassPipelineConfig pipeline() {
  using Level = llvm::OptimizationLevel;
  const Level levels[] = {Level::O0, Level::O1, Level::O2, Level::O3, Level::Os, Level::Oz};
  MLIRToLLVMPassPipelineConfig config(levels[std::min<size_t>(level, std::size(levels) - 1)]);
  config.AliasAnalysis = level > 0;
  config.Underscoring = underscoring;
  config.StackArrays = stack_arrays;
  config.LoopVersioning = loop_versioning;
  config.NSWOnLoopVarInc = !wraps;
  config.EnableOpenMP = openmp;
  config.ComplexRange = complex_range;
  config.DebugInfo = debug_info;
  config.DwarfVersion = dwarf_version;
  config.SplitDwarfFile = split_dwarf;
  fir::registerDefaultInlinerPass(config);
  return config;
}

Status translate(mlir::MLIRContext &context, llvm::StringRef text) {
  last_words = name + ":1:1: error: flang's parser or verifier cannot handle this file\n";
  auto module = mlir::parseSourceString<mlir::ModuleOp>(text, &context, name);
  if (!module)
    return NotParsed;
  set_target(*module);
  // flang writes such operations only under -fopenmp, and its passes must be told.
  module->walk([](mlir::Operation *it) { openmp = openmp || it->getName().getDialectNamespace() == "omp"; });

  mlir::PassManager passes((*module)->getName(), mlir::OpPassManager::Nesting::Implicit);
  passes.addInstrumentation(std::make_unique<Progress>());
  MLIRToLLVMPassPipelineConfig config = pipeline();
  fir::createMLIRToLLVMPassPipeline(passes, config, name);
  if (failed(mlir::applyPassManagerCLOptions(passes)) || failed(passes.run(*module)))
    return NotLowered;

  note_work(*module, "translation to LLVM IR");
  llvm::LLVMContext llvm_context;
  std::unique_ptr<llvm::Module> translated = mlir::translateModuleToLLVMIR(*module, llvm_context, name);
  if (!translated)
    return NotLowered;
  llvm::WriteBitcodeToFile(*translated, llvm::outs());
  return Success;
}

} // namespace

int main(int count, char **arguments) {
  mlir::registerMLIRContextCLOptions();
  mlir::registerAsmPrinterCLOptions();
  mlir::registerPassManagerCLOptions();
  if (!cl::ParseCommandLineOptions(count, arguments, "rflang's reader of FIR and HLFIR\n", &llvm::errs()))
    return NotLowered;
  auto input = llvm::MemoryBuffer::getSTDIN();
  if (!input)
    return NotParsed;
  catch_crashes();

  mlir::DialectRegistry registry;
  fir::support::registerDialects(registry);
  fir::support::addFIRExtensions(registry);
  // With one thread, the last words are those of the pass that has crashed.
  mlir::MLIRContext context(registry, mlir::MLIRContext::Threading::DISABLED);
  fir::support::loadDialects(context);
  fir::support::registerLLVMTranslation(context);
  context.getDiagEngine().registerHandler([](mlir::Diagnostic &diagnostic) { print(diagnostic); });
  return translate(context, (*input)->getBuffer());
}
