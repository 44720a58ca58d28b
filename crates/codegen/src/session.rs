//! A module's way through the stages of code generation.

use rustc_hash::FxHashSet;

use crate::llvm::{Llvm, Machine};
use crate::message::Inbox;
use crate::mlir::Mlir;
use crate::remarks::{OwnRemark, own_remarks};
use crate::{Error, Message, Options, OutputKind, Result, emit};

/// A module on its way to machine code. It stays on the thread that made it.
pub struct Session {
    /// At least one of the two forms is there.
    mlir: Option<Mlir>,
    llvm: Option<Llvm>,
    name: String,
    /// The names of [`ir::Module::exported`].
    exported: FxHashSet<String>,
    /// Those of [`ir::Module::retained`] and [`ir::Module::startup`].
    retained: Vec<String>,
    sections: Vec<(String, &'static str)>,
    /// For the record, which LLVM's passes continue.
    remarks: Vec<OwnRemark>,
    split_dwarf: Option<Vec<u8>>,
    machine: Machine,
    options: Options,
    inbox: Inbox,
}

impl Session {
    fn new(name: &str, options: &Options) -> Result<Session> {
        let name = name.to_owned();
        let machine = Machine::new(options)?;
        Ok(Session {
            mlir: None,
            llvm: None,
            name,
            exported: FxHashSet::default(),
            retained: Vec::new(),
            sections: Vec::new(),
            remarks: Vec::new(),
            split_dwarf: None,
            machine,
            options: options.clone(),
            inbox: Inbox::default(),
        })
    }

    pub fn from_ir(module: ir::Module, options: &Options) -> Result<Session> {
        let session = Session::new(&module.name, options)?;
        let machine = &session.machine;
        let exported = module.exported.iter().map(|&symbol| module.symbol_name(symbol).to_owned()).collect();
        let retained = module
            .retained
            .iter()
            .chain(&module.startup)
            .map(|&symbol| module.symbol_name(symbol).to_owned())
            .collect();
        let sections =
            module.sections.iter().map(|&(symbol, section)| (module.symbol_name(symbol).to_owned(), section)).collect();
        let remarks = if options.record.is_some() { own_remarks(&module) } else { Vec::new() };
        let mlir =
            Mlir::build(machine, &session.inbox, |context, body| emit::emit(context, body, module, machine, options))?;
        Ok(Session { mlir: Some(mlir), exported, retained, sections, remarks, ..session })
    }

    pub(crate) fn from_part(ir::Part { module, borrowed, lent }: ir::Part, options: &Options) -> Result<Session> {
        let [borrowed, lent]: [Vec<String>; 2] =
            [borrowed, lent].map(|symbols| symbols.iter().map(|&it| module.symbol_name(it).to_owned()).collect());
        let mut session = Session::from_ir(module, options)?;
        let mut mlir = session.mlir.take().expect("the module was just built");
        let llvm =
            Llvm::translate(&mut mlir, &session.name, &session.exported, &session.machine, options, &session.inbox)?;
        llvm.share(&borrowed, &lent);
        llvm.retain(&session.retained);
        Ok(Session { llvm: Some(llvm), ..session })
    }

    /// Parses and verifies MLIR text. `name` is the file's, for messages.
    pub fn from_mlir(name: &str, text: &[u8], options: &Options) -> Result<Session> {
        let session = Session::new(name, options)?;
        Ok(Session { mlir: Some(Mlir::parse(name, text, &session.machine, &session.inbox)?), ..session })
    }

    /// Parses and verifies LLVM IR, as text or bitcode.
    pub fn from_llvm(name: &str, bytes: &[u8], options: &Options) -> Result<Session> {
        if !cfg!(feature = "ir-input") {
            return Err(Error::left_out("LLVM IR input", "ir-input"));
        }
        let session = Session::new(name, options)?;
        Ok(Session { llvm: Some(Llvm::parse(name, bytes, &session.machine, options, &session.inbox)?), ..session })
    }

    /// For the bitcode that `rflang-fir` has made, which lacks what the options say about each function.
    pub fn from_translated(name: &str, bitcode: &[u8], options: &Options) -> Result<Session> {
        let session = Session::new(name, options)?;
        let llvm = Llvm::parse(name, bitcode, &session.machine, options, &session.inbox)?;
        llvm.apply_options(&session.exported, &session.machine, options)?;
        Ok(Session { llvm: Some(llvm), ..session })
    }

    /// Takes the module as far as `kind` needs. Several kinds may be asked for, in the order of [`OutputKind`].
    pub fn emit(&mut self, kind: OutputKind) -> Result<Vec<u8>> {
        let Session { mlir, llvm, name, exported, retained, sections, remarks, split_dwarf, machine, options, inbox } =
            self;
        let llvm = match (mlir, llvm, kind) {
            (Some(mlir), _, OutputKind::Mlir) => return mlir.print().map(String::into_bytes),
            (_, _, OutputKind::Mlir) => {
                return Err(Error::new(format!("cannot produce MLIR from the LLVM IR in {name}")));
            }
            (Some(mlir), llvm @ None, _) => {
                let translated = Llvm::translate(mlir, name, exported, machine, options, inbox)?;
                translated.retain(retained);
                translated.place_in_sections(sections);
                llvm.insert(translated)
            }
            (_, llvm, _) => llvm.as_mut().expect("a session has a module"),
        };
        llvm.optimize(machine, options, remarks)?;
        match kind {
            OutputKind::Assembly | OutputKind::Object => {
                let code = llvm.compile(kind == OutputKind::Assembly, machine, options)?;
                *split_dwarf = code.split_dwarf;
                Ok(code.bytes)
            }
            OutputKind::Bitcode => Ok(llvm.to_bitcode(options)),
            _ => Ok(llvm.to_text()),
        }
    }

    pub fn has_mlir(&self) -> bool {
        self.mlir.is_some()
    }

    /// The contents of the `.dwo` file, once the object has been made.
    pub fn take_split_dwarf(&mut self) -> Option<Vec<u8>> {
        self.split_dwarf.take()
    }

    /// The optimisation record. Later passes add nothing to it.
    pub fn take_record(&mut self) -> Option<Vec<u8>> {
        self.llvm.as_mut()?.end_record()
    }

    /// The warnings and remarks so far.
    pub fn take_messages(&mut self) -> Vec<Message> {
        self.inbox.take()
    }

    /// Drops the session without freeing its memory, for a process that is about to exit.
    pub fn leak(self) {
        std::mem::forget(self);
    }
}
