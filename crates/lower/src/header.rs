//! A header for C and C++ that declares what a file defines, by the calling convention that its code follows.

use rustc_hash::{FxHashMap, FxHashSet};
use tree::{
    Characteristics, Convention, DerivedTypeId, ProcedureKind, Program, ScopeKind, Symbol, SymbolId, SymbolKind, Type,
};

use crate::options::Options;
use crate::plan::{Delivery, Hidden, Mechanism, Plan};
use crate::query::{self, entities};

/// Which entities a header declares.
#[derive(Clone, Copy)]
pub struct Declared {
    /// The types, variables and procedures that have BIND(C).
    pub interoperable: bool,
    /// The external subprograms that have not.
    pub external: bool,
}

const OPENING: &str = r#"#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#ifdef __cplusplus
#include <complex>
#define RFLANG_COMPLEX(part) std::complex<part>
extern "C" {
#else
#define RFLANG_COMPLEX(part) part _Complex
#endif
"#;
const CLOSING: &str = "\n#ifdef __cplusplus\n}\n#endif\n";
const DESCRIPTOR: &str = "CFI_cdesc_t";

/// Those of C and C++ that are names in Fortran.
const KEYWORDS: &str = "alignas alignof and and_eq asm auto bitand bitor bool break case catch char class compl complex concept \
    const const_cast constexpr continue decltype default delete do double dynamic_cast else enum explicit export extern false \
    float for friend goto if inline int long mutable namespace new noexcept not not_eq nullptr operator or or_eq private \
    protected public register reinterpret_cast requires restrict return short signed sizeof static static_assert static_cast \
    struct switch template this thread_local throw true try typedef typeid typename typeof union unsigned using virtual void \
    volatile wchar_t while xor xor_eq";

fn identifier(name: &str) -> String {
    if KEYWORDS.split(' ').any(|keyword| keyword == name) { format!("{name}_") } else { name.to_owned() }
}

/// A type of C's, as the text before and after the name that it declares.
struct CType(String, &'static str);

impl CType {
    fn named(name: impl std::fmt::Display) -> CType {
        CType(format!("{name} "), "")
    }

    fn function_pointer() -> CType {
        CType("void (*".to_owned(), ")()")
    }

    fn pointer(self, is_constant: bool) -> CType {
        CType(format!("{}{}*", self.0, if is_constant { "const " } else { "" }), self.1)
    }

    fn declaring(&self, declarator: &str) -> String {
        format!("{}{declarator}{}", self.0, self.1)
    }
}

pub fn c_header(program: &Program, options: &Options, declared: Declared) -> String {
    let plan = Plan::new(program, options);
    let mut header = Header { plan: &plan, text: String::new(), structures: FxHashMap::default() };
    let mut symbols_seen = FxHashSet::default();
    for (id, symbol) in program.symbols.iter().filter(|(_, symbol)| !program[symbol.scope].is_compiled) {
        match &symbol.kind {
            &SymbolKind::DerivedType(ty) if declared.interoperable => _ = header.structure(ty),
            SymbolKind::Object(_) if declared.interoperable && symbol.binding_label.is_some() => header.variable(id),
            SymbolKind::Procedure(procedure) => {
                let is_wanted = match procedure.kind {
                    ProcedureKind::External | ProcedureKind::Module { .. } if symbol.binding_label.is_some() => {
                        declared.interoperable
                    }
                    _ => declared.external && is_external_subprogram(program, id),
                };
                if is_wanted && symbols_seen.insert(plan.procedure_name(id)) {
                    header.procedure(id);
                }
            }
            _ => {}
        }
    }
    let descriptors = if header.text.contains(DESCRIPTOR) { "#include <ISO_Fortran_binding.h>\n" } else { "" };
    format!("{descriptors}{OPENING}\n{}{CLOSING}", header.text)
}

fn is_external_subprogram(program: &Program, id: SymbolId) -> bool {
    let mut subprograms = program.units.iter().filter(|unit| program[unit.scope].kind == ScopeKind::Subprogram);
    program[id].binding_label.is_none() && subprograms.any(|unit| unit.procedures.contains(&id))
}

struct Header<'a> {
    plan: &'a Plan<'a>,
    text: String,
    /// The types that are defined in the text so far.
    structures: FxHashMap<DerivedTypeId, String>,
}

impl Header<'_> {
    /// None if C has no such type.
    fn element(&mut self, ty: Type) -> Option<CType> {
        let program = self.plan.program;
        let real = |kind| match kind {
            2 => "_Float16",
            3 => "__bf16",
            4 => "float",
            8 => "double",
            _ if kind == program.target.long_double_kind => "long double",
            _ => "__float128",
        };
        Some(match ty {
            Type::Logical(1) => CType::named("bool"),
            Type::Integer(16) | Type::Logical(16) => CType::named("__int128"),
            Type::Unsigned(16) => CType::named("unsigned __int128"),
            Type::Integer(kind) | Type::Logical(kind) => CType::named(format!("int{}_t", 8 * kind)),
            Type::Character(1) => CType::named("char"),
            Type::Unsigned(kind) | Type::Character(kind) => CType::named(format!("uint{}_t", 8 * kind)),
            Type::Real(kind) => CType::named(real(kind)),
            Type::Complex(kind) if real(kind) != "__float128" => {
                CType::named(format!("RFLANG_COMPLEX({})", real(kind)))
            }
            _ if program.is_intrinsic_module_type(ty, "c_ptr") => CType::named("void").pointer(false),
            _ if program.is_intrinsic_module_type(ty, "c_funptr") => CType::function_pointer(),
            Type::Derived(id) if program[id].enumeration.is_some() => match program.ordinal_type(id) {
                Type::Integer(kind @ (1 | 2)) => CType::named(format!("int{}_t", 8 * kind)),
                _ => CType::named("int"),
            },
            Type::Derived(id) => CType::named(self.structure(id)?),
            _ => return None,
        })
    }

    /// A variable or a component. An array has one dimension in C, as under gfortran.
    fn object(&mut self, symbol: &Symbol, name: &str) -> Option<String> {
        let object = symbol.as_object()?;
        let extents = object.shape.constant_extents()?;
        let count = extents.iter().product::<i64>() * object.ty.constant_length().unwrap_or(1);
        let declarator = if extents.is_empty() && count == 1 { name.to_owned() } else { format!("{name}[{count}]") };
        Some(self.element(object.ty.base)?.declaring(&declarator))
    }

    /// Defines a BIND(C) type where it is first needed, and gives its name.
    fn structure(&mut self, id: DerivedTypeId) -> Option<String> {
        let program = self.plan.program;
        if !self.structures.contains_key(&id) && program[id].is_bind_c() && program[id].enumeration.is_none() {
            let members = program[id].components.iter().map(|&component| {
                let member = self.object(&program[component], &identifier(&program[component].name))?;
                Some(format!("    {member};\n"))
            });
            let members: String = members.collect::<Option<_>>()?;
            let mut name = identifier(&program[id].name);
            while self.structures.values().any(|taken| *taken == name) {
                name.push('_');
            }
            self.text += &format!("typedef struct {name} {{\n{members}}} {name};\n");
            self.structures.insert(id, name);
        }
        self.structures.get(&id).cloned()
    }

    fn variable(&mut self, id: SymbolId) {
        let name = self.plan.variable_name(id);
        let declaration = self.object(&self.plan.program[id], &name);
        self.declare(&name, declaration.map(|text| format!("extern {text}")));
    }

    fn procedure(&mut self, id: SymbolId) {
        let program = self.plan.program;
        let name = self.plan.procedure_name(id);
        let prototype = self.prototype(&name, &program[query::characteristics_of(program, id)]);
        self.declare(&name, prototype);
    }

    fn declare(&mut self, name: &str, declaration: Option<String>) {
        self.text += &declaration.map_or_else(|| format!("/* C cannot declare {name}. */\n"), |text| text + ";\n");
    }

    fn prototype(&mut self, name: &str, characteristics: &Characteristics) -> Option<String> {
        let program = self.plan.program;
        let mut parameters = Vec::new();
        let result = characteristics.result.map(|id| program.type_and_rank(id).0);
        let returned = match self.plan.delivery(characteristics) {
            _ if characteristics.result.is_some_and(|id| program[id].is_allocatable_or_pointer()) => return None,
            Delivery::Nothing => CType::named("void"),
            Delivery::AlternateReturn => CType::named("int"),
            // f2c's convention widens a default real.
            Delivery::Value(ir::Type::Float(ir::Float::F64), _) => CType::named("double"),
            Delivery::Value(..) | Delivery::Structure(_) => self.element(result?)?,
            Delivery::Buffer { has_length } => {
                parameters.push(self.element(result?)?.pointer(false).declaring("Result"));
                parameters.extend(has_length.then(|| "size_t Result_len".to_owned()));
                CType::named("void")
            }
            Delivery::Handle => return None,
        };
        for dummy in entities(characteristics) {
            let ty = self.parameter(dummy, characteristics.convention)?;
            parameters.push(ty.declaring(&self.parameter_name(dummy)));
        }
        // A capital keeps these apart from the program's names.
        parameters.extend(self.plan.hidden_arguments(characteristics).into_iter().map(|(dummy, which)| match which {
            Hidden::Presence => format!("bool Has_{}", program[dummy].name),
            Hidden::Length => format!("size_t Len_{}", program[dummy].name),
        }));
        let parameters = if parameters.is_empty() { "void".to_owned() } else { parameters.join(", ") };
        Some(returned.declaring(&format!("{name}({parameters})")))
    }

    /// It must not hide the type of a later parameter.
    fn parameter_name(&self, dummy: SymbolId) -> String {
        let name = identifier(&self.plan.program[dummy].name);
        if self.structures.values().any(|ty| *ty == name) { format!("Arg_{name}") } else { name }
    }

    fn parameter(&mut self, dummy: SymbolId, convention: Convention) -> Option<CType> {
        let symbol = &self.plan.program[dummy];
        let (ty, _) = self.plan.program.type_and_rank(dummy);
        match self.plan.mechanism(dummy, convention) {
            Mechanism::Reference => {
                Some(self.element(ty).unwrap_or_else(|| CType::named("void")).pointer(symbol.is_intent_in()))
            }
            Mechanism::Value(..) | Mechanism::Structure(_) => self.element(ty),
            Mechanism::Descriptor | Mechanism::Handle if convention == Convention::C => {
                Some(CType::named(DESCRIPTOR).pointer(false))
            }
            Mechanism::Procedure => Some(CType::function_pointer()),
            Mechanism::ProcedurePointer => Some(CType::function_pointer().pointer(false)),
            Mechanism::Descriptor | Mechanism::Handle | Mechanism::Text { .. } => None,
        }
    }
}
