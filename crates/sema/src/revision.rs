//! Features that are newer than the standard that `-std=` names.

use source::{Diagnostic, Diagnostics, Span};
use syntax::ast::{self, AttributeKind, Declaration, Executable, ExprKind, TypeSpecKind};

pub(crate) struct Revision<'c> {
    /// Its year. Nothing is reported without one.
    standard: Option<u16>,
    diagnostics: &'c mut Diagnostics,
}

impl<'c> Revision<'c> {
    pub fn new(standard: Option<u16>, diagnostics: &'c mut Diagnostics) -> Self {
        Revision { standard, diagnostics }
    }
}

/// The year of the standard that brought a feature, and its name.
pub(crate) type Feature = Option<(u16, &'static str)>;

const INTRINSICS: [(u16, &str); 4] = [
    (
        2003,
        "command_argument_count extends_type_of get_command get_command_argument get_environment_variable \
            is_iostat_end is_iostat_eor move_alloc new_line same_type_as selected_char_kind",
    ),
    (
        2008,
        "acosh asinh atanh atomic_define atomic_ref bessel_j0 bessel_j1 bessel_jn bessel_y0 bessel_y1 bessel_yn bge \
            bgt ble blt dshiftl dshiftr erf erfc erfc_scaled execute_command_line findloc gamma hypot iall iany \
            image_index iparity is_contiguous lcobound leadz log_gamma maskl maskr merge_bits norm2 num_images parity \
            popcnt poppar shifta shiftl shiftr storage_size this_image trailz ucobound",
    ),
    (
        2018,
        "atomic_add atomic_and atomic_cas atomic_fetch_add atomic_fetch_and atomic_fetch_or atomic_fetch_xor \
            atomic_or atomic_xor co_broadcast co_max co_min co_reduce co_sum coshape event_query failed_images get_team \
            image_status out_of_range random_init rank reduce stopped_images team_number",
    ),
    (
        2023,
        "acosd acospi asind asinpi atan2d atan2pi atand atanpi cosd cospi next previous selected_logical_kind sind sinpi split \
            tand tanpi tokenize",
    ),
];

fn of_statement(statement: &Executable) -> Feature {
    let has = |list: &[ast::Argument], keyword| {
        list.iter().any(|it| it.keyword.as_ref().is_some_and(|it| it.text == keyword))
    };
    Some(match statement {
        Executable::Associate(_) => (2003, "ASSOCIATE"),
        Executable::SelectType(_) => (2003, "SELECT TYPE"),
        Executable::Allocate { specifiers, .. } if has(specifiers, "mold") => (2008, "MOLD="),
        Executable::Allocate { specifiers, .. } if has(specifiers, "source") => (2003, "SOURCE="),
        Executable::Allocate { type_spec: Some(_), .. } => (2003, "a type in ALLOCATE"),
        Executable::Allocate { specifiers, .. } | Executable::Deallocate { specifiers, .. }
            if has(specifiers, "errmsg") =>
        {
            (2003, "ERRMSG=")
        }
        Executable::PointerAssignment(ast::Assignment {
            target: ast::Expr { kind: ExprKind::Reference(pointer), .. },
            ..
        }) if matches!(pointer.parts.last(), Some(ast::Part::Arguments(..))) => {
            (2003, "a pointer assignment with bounds")
        }
        Executable::Io(io) if has(&io.specifiers, "newunit") => (2008, "NEWUNIT="),
        Executable::Io(io) if matches!(io.kind, ast::IoKind::Flush | ast::IoKind::Wait) => (2003, "this statement"),
        Executable::Io(io) => {
            let newer =
                ["asynchronous", "decimal", "encoding", "id", "iomsg", "pending", "pos", "round", "sign", "stream"];
            newer
                .into_iter()
                .any(|keyword| has(&io.specifiers, keyword))
                .then_some((2003, "a specifier of this statement"))?
        }
        Executable::Block(_) => (2008, "BLOCK"),
        Executable::Critical(_) => (2008, "CRITICAL"),
        Executable::Stop { quiet: Some(_), .. } => (2018, "QUIET="),
        Executable::Stop { error: true, .. } => (2008, "ERROR STOP"),
        Executable::Do(construct) => match &construct.control {
            ast::LoopControl::Concurrent(_, locality)
                if locality.iter().any(|it| matches!(it, ast::Locality::Reduce(..))) =>
            {
                (2023, "REDUCE locality")
            }
            ast::LoopControl::Concurrent(_, locality) if !locality.is_empty() => (2018, "a locality specification"),
            ast::LoopControl::Concurrent(..) => (2008, "DO CONCURRENT"),
            _ => return None,
        },
        Executable::ImageControl { kind, .. } => {
            use ast::ImageControl::{EventPost, EventWait, FormTeam, SyncTeam};
            (if matches!(kind, EventPost | EventWait | FormTeam | SyncTeam) { 2018 } else { 2008 }, "this statement")
        }
        Executable::SelectRank(_) => (2018, "SELECT RANK"),
        Executable::ChangeTeam(_) => (2018, "CHANGE TEAM"),
        Executable::FailImage => (2018, "FAIL IMAGE"),
        _ => return None,
    })
}

fn of_attribute(attribute: &ast::Attribute) -> Feature {
    Some(match &attribute.kind {
        AttributeKind::Abstract => (2003, "ABSTRACT"),
        AttributeKind::Asynchronous => (2003, "ASYNCHRONOUS"),
        AttributeKind::Bind(_) => (2003, "BIND(C)"),
        AttributeKind::Extends(_) => (2003, "EXTENDS"),
        AttributeKind::Protected => (2003, "PROTECTED"),
        AttributeKind::Value => (2003, "VALUE"),
        AttributeKind::Volatile => (2003, "VOLATILE"),
        AttributeKind::Codimension(_) => (2008, "a coarray"),
        AttributeKind::Contiguous => (2008, "CONTIGUOUS"),
        AttributeKind::Rank(_) => (2023, "the RANK clause"),
        AttributeKind::Dimension(shape) => return of_shape(shape),
        _ => return None,
    })
}

fn of_shape(shape: &ast::ArraySpec) -> Feature {
    match shape.dimensions.len() {
        0 => Some((2018, "an assumed rank")),
        8.. => Some((2008, "a rank above 7")),
        _ => None,
    }
}

fn of_entity(entity: &ast::Entity) -> Feature {
    entity.shape.as_ref().and_then(of_shape).max(entity.coshape.as_ref().map(|_| (2008, "a coarray")))
}

fn of_type_declaration(declaration: &ast::TypeDeclaration) -> Feature {
    let of_type = match &declaration.type_spec.kind {
        TypeSpecKind::Class(_) | TypeSpecKind::ClassStar => Some((2003, "CLASS")),
        TypeSpecKind::Character { length: Some(ast::ParamValue::Deferred(_)), .. } => Some((2003, "a deferred length")),
        TypeSpecKind::TypeStar => Some((2018, "TYPE(*)")),
        // No TYPEOF was written: the parser gives this form to `parameter n = 1`.
        TypeSpecKind::TypeOf(value) if value.span == declaration.type_spec.span => None,
        TypeSpecKind::TypeOf(_) | TypeSpecKind::ClassOf(_) => Some((2023, "the type of another entity")),
        _ => None,
    };
    let others = declaration.attributes.iter().map(of_attribute).chain(declaration.entities.iter().map(of_entity));
    others.fold(of_type, Feature::max)
}

fn of_definition(definition: &ast::DerivedTypeDef) -> Feature {
    let of_component = |component: &ast::Stmt<ast::ComponentDef>| match &component.kind {
        ast::ComponentDef::Data(data) => {
            let is_allocatable = data.attributes.iter().any(|it| matches!(it.kind, AttributeKind::Allocatable));
            of_type_declaration(data).max(is_allocatable.then_some((2003, "an allocatable component")))
        }
        ast::ComponentDef::Procedure(_) => Some((2003, "a procedure pointer component")),
    };
    let own = (!definition.parameter_names.is_empty()).then_some((2003, "a type with parameters"));
    let own = own.or(definition.contains.map(|_| (2003, "a type-bound procedure")));
    definition
        .attributes
        .iter()
        .map(of_attribute)
        .chain(definition.components.iter().map(of_component))
        .fold(own, Feature::max)
}

fn of_declaration(declaration: &Declaration) -> Feature {
    match declaration {
        Declaration::Use(statement) => statement.nature.map(|_| (2003, "the nature of a module")),
        Declaration::Import(ast::Import::Names(_)) => Some((2003, "IMPORT")),
        Declaration::Import(_) => Some((2018, "this form of IMPORT")),
        Declaration::ImplicitNone { externals: true, .. } => Some((2018, "IMPLICIT NONE (EXTERNAL)")),
        Declaration::Type(declaration) => of_type_declaration(declaration),
        Declaration::Procedure(_) => Some((2003, "a PROCEDURE declaration")),
        Declaration::Attribute(statement) => of_attribute(&statement.attribute),
        Declaration::Dimension(entities) | Declaration::Codimension(entities) => {
            entities.iter().filter_map(of_entity).max()
        }
        Declaration::DerivedType(definition) => of_definition(definition),
        Declaration::Enum(ast::EnumDef { name: Some(_), .. }) => Some((2023, "an enumeration that defines a type")),
        Declaration::Enum(_) => Some((2003, "ENUM")),
        Declaration::Interface(block) if block.is_abstract => Some((2003, "an abstract interface")),
        Declaration::Generic(_) => Some((2018, "a GENERIC statement outside a type")),
        _ => None,
    }
}

impl Revision<'_> {
    pub fn note_revision(&mut self, feature: Feature, span: Span) {
        let (Some((year, name)), Some(chosen)) = (feature, self.standard) else { return };
        if year > chosen {
            let chosen = if chosen == 1995 { 95 } else { chosen };
            let message = format!("{name} is Fortran {year}, not Fortran {chosen}");
            self.diagnostics.push(Diagnostic::portability("newer-standard", span, message));
        }
    }

    pub fn check_revision_of_statement(&mut self, statement: &Executable, span: Span) {
        if self.standard.is_some() {
            self.note_revision(of_statement(statement), span);
            if let Executable::Block(construct) = statement {
                self.check_revision_of_specification(&construct.specification);
            }
        }
    }

    pub fn check_revision_of_expr(&mut self, expr: &ast::Expr) {
        let feature = match expr.kind {
            ExprKind::ArrayConstructor { type_spec: Some(_), .. } => (2003, "a type in an array constructor"),
            ExprKind::Conditional { .. } => (2023, "a conditional expression"),
            _ => return,
        };
        self.note_revision(Some(feature), expr.span);
    }

    pub fn check_revision_of_intrinsic(&mut self, name: &str, span: Span) {
        if self.standard.is_some() {
            let found = INTRINSICS.iter().find(|(_, names)| names.split(' ').any(|known| known == name));
            self.note_revision(found.map(|&(year, _)| (year, "this intrinsic procedure")), span);
        }
    }

    /// The headings and the declarations; the rest is checked as it is analysed.
    pub fn check_revision_of_units(&mut self, file: &ast::Program) {
        for unit in &file.units {
            match unit {
                ast::ProgramUnit::Subprogram(subprogram) => self.check_revision_of_subprogram(subprogram),
                ast::ProgramUnit::Submodule(submodule) => {
                    self.note_revision(Some((2008, "a submodule")), submodule.span);
                    self.check_revision_of_body(&submodule.body);
                }
                ast::ProgramUnit::Main(ast::MainProgram { body, .. })
                | ast::ProgramUnit::Module(ast::Module { body, .. })
                | ast::ProgramUnit::BlockData(ast::BlockData { body, .. }) => self.check_revision_of_body(body),
            }
        }
    }

    fn check_revision_of_subprogram(&mut self, subprogram: &ast::Subprogram) {
        for &(prefix, span) in &subprogram.prefixes {
            let feature = match prefix {
                ast::Prefix::Impure => (2008, "IMPURE"),
                ast::Prefix::Module => (2008, "a separate module procedure"),
                ast::Prefix::Simple => (2023, "SIMPLE"),
                ast::Prefix::NonRecursive => (2018, "NON_RECURSIVE"),
                ast::Prefix::Elemental | ast::Prefix::Pure | ast::Prefix::Recursive => continue,
            };
            self.note_revision(Some(feature), span);
        }
        if let Some(bind) = &subprogram.heading.bind {
            self.note_revision(Some((2003, "BIND(C)")), bind.span);
        }
        self.check_revision_of_body(&subprogram.body);
    }

    fn check_revision_of_body(&mut self, body: &ast::Body) {
        self.check_revision_of_specification(&body.specification);
        body.subprograms.iter().for_each(|subprogram| self.check_revision_of_subprogram(subprogram));
    }

    fn check_revision_of_specification(&mut self, specification: &ast::SpecificationPart) {
        for statement in specification {
            self.note_revision(of_declaration(&statement.kind), statement.span);
            let Declaration::Interface(block) = &statement.kind else { continue };
            for item in &block.items {
                if let ast::InterfaceItem::Body(subprogram) = item {
                    self.check_revision_of_subprogram(subprogram);
                }
            }
        }
    }
}
