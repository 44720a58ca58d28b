//! Array constructors.

use ir::Value;
use tree::{ArrayConstructor, Expr, ExprKind, ListItem, SymbolId, Type, shape};

use super::Evaluator;
use super::range::CountedLoops;
use crate::emit::{Buffer, Control};
use crate::memory::{ElementType, Parameters, Place};
use crate::module::Temporary;
use crate::query::walk;
use crate::value::ArrayValue;

/// Gives the storage for some more elements, given their type and number.
type Reserve<'r, 'a> = dyn FnMut(&mut Evaluator<'a>, &ElementType, Value) -> (ElementType, Value) + 'r;

/// What the character lengths of the items may be.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Lengths {
    Any,
    Equal,
}

/// Whether an expression can be evaluated once more than the program says, and outside the loops of these indexes.
fn is_simple(expr: &Expr, indexes: &[SymbolId]) -> bool {
    !walk::any(expr, |part| match &part.kind {
        ExprKind::Designator(designator) => designator.symbols().any(|id| indexes.contains(&id)),
        ExprKind::Intrinsic(call) => !(call.id.is_inquiry() || (call.id.is_elemental() && call.id.is_pure())),
        kind => matches!(kind, ExprKind::Call(_) | ExprKind::ArrayConstructor(_) | ExprKind::Conditional(_)),
    })
}

/// The first value, if it is within an implied DO loop, which may have no iteration.
fn first_in_loop(items: &[ListItem<Expr>]) -> Option<&Expr> {
    let ListItem::ImpliedDo(_, items) = items.first()? else { return None };
    if let ListItem::Single(value) = items.first()? { Some(value) } else { first_in_loop(items) }
}

fn lacks_length(ty: &ElementType) -> bool {
    ty.base.is_character() && ty.length.is_none()
}

impl<'a> Evaluator<'a> {
    pub(super) fn array_constructor(&mut self, expr: &Expr, constructor: &ArrayConstructor) -> Place {
        let base = expr.ty.derived().map_or(expr.ty, Type::Derived);
        let length = match &constructor.length {
            Some(length) => Some(self.character_length(length)),
            None if base.is_character() => match shape::length(self.program, expr) {
                Some(length) => Some(self.b.i64(length)),
                None => self.first_length(&constructor.items, &mut Vec::new()),
            },
            None => None,
        };
        let parameters: Vec<_> = constructor.length_parameters.iter().map(|value| self.index(value)).collect();
        let parameters = self.parameter_list(&parameters);
        let ty = ElementType { length, parameters, ..ElementType::plain(base) };
        // As an extension, constant lengths may differ.
        let is_padded = constructor.length.is_some() || shape::length(self.program, expr).is_some();
        self.filled(ty, &constructor.items, if is_padded { Lengths::Any } else { Lengths::Equal })
    }

    /// A temporary with the values of the items.
    pub fn constructed(&mut self, ty: ElementType, items: &[ListItem<Expr>]) -> Place {
        self.filled(ty, items, Lengths::Any)
    }

    fn filled(&mut self, ty: ElementType, items: &[ListItem<Expr>], lengths: Lengths) -> Place {
        let is_known = !lacks_length(&ty) && !self.lacks_parameters(&ty);
        let result = match is_known.then(|| self.item_count(items)).flatten() {
            Some(count) => self.fill_known(ty, count, items, lengths),
            None => self.fill_growing(ty, items, lengths),
        };
        self.own(&result);
        result
    }

    fn check_item_length(&mut self, lengths: Lengths, ty: &ElementType, item: &ElementType) {
        if lengths == Lengths::Equal {
            let message = || "the strings of an array constructor have the lengths {} and {}".to_owned();
            self.check_equal([ty.length, item.length], message);
        }
    }

    fn lacks_parameters(&self, ty: &ElementType) -> bool {
        self.parameter_count(ty.base) > 0 && ty.parameters.is_none()
    }

    /// The length of the first value, if that is a variable and the same however many values there turn out to be.
    fn first_length(&mut self, items: &[ListItem<Expr>], indexes: &mut Vec<SymbolId>) -> Option<Value> {
        match items.first()? {
            ListItem::Single(value) if value.as_designator().is_some() && is_simple(value, indexes) => {
                self.scoped(|lower| lower.array_unread(value).ty.length)
            }
            ListItem::Single(_) => None,
            ListItem::ImpliedDo(control, items) => {
                indexes.push(control.variable);
                self.first_length(items, indexes)
            }
        }
    }

    /// The number of elements, if it can be found without side effects and without running the implied DO loops.
    fn item_count(&mut self, items: &[ListItem<Expr>]) -> Option<Value> {
        self.is_countable(items, &mut Vec::new()).then(|| self.scoped(|lower| lower.count_items(items)))
    }

    fn is_countable(&self, items: &[ListItem<Expr>], indexes: &mut Vec<SymbolId>) -> bool {
        items.iter().all(|item| match item {
            ListItem::Single(value) => {
                value.rank == 0 || shape::size(self.program, value).is_some() || is_simple(value, indexes)
            }
            ListItem::ImpliedDo(control, items) => {
                let is_fixed =
                    [&control.start, &control.end].into_iter().chain(&control.step).all(|x| is_simple(x, indexes));
                indexes.push(control.variable);
                let is_countable = is_fixed && self.is_countable(items, indexes);
                indexes.pop();
                is_countable
            }
        })
    }

    fn count_items(&mut self, items: &[ListItem<Expr>]) -> Value {
        items.iter().fold(self.b.i64(0), |total, item| {
            let count = match item {
                ListItem::Single(value) if value.rank == 0 => self.b.i64(1),
                ListItem::Single(value) => match shape::size(self.program, value) {
                    Some(size) => self.b.i64(size),
                    None => {
                        let shape = self.array(value).shape;
                        self.product(&shape)
                    }
                },
                ListItem::ImpliedDo(control, items) => {
                    let trips = self.loop_range(control).count;
                    let trips = self.at_least_zero(trips);
                    let each = self.count_items(items);
                    self.b.mul(trips, each)
                }
            };
            self.b.add(total, count)
        })
    }

    fn fill_known(&mut self, ty: ElementType, count: Value, items: &[ListItem<Expr>], lengths: Lengths) -> Place {
        self.note_temporary(Temporary::Constructor);
        let result = self.temporary(ty, &[count]);
        let filled = self.counter();
        self.append_items(items, &mut |lower, item_type, count| {
            lower.check_item_length(lengths, &ty, item_type);
            let position = lower.advance(filled, count);
            (ty, lower.element_at(&result, &[position]).address)
        });
        result
    }

    /// The character length or the length parameters that `ty` lacks are those of the items.
    fn fill_growing(&mut self, ty: ElementType, items: &[ListItem<Expr>], lengths: Lengths) -> Place {
        let buffer = Buffer::new(self);
        let filled = self.counter();
        let found_length = lacks_length(&ty).then(|| self.counter());
        let found_parameters = self.lacks_parameters(&ty).then(|| self.blank_parameters(ty.base));
        if let Some((list, first)) = found_parameters.zip(first_in_loop(items)) {
            self.declared_parameters_of(list, first);
        }
        let ty = ElementType { parameters: found_parameters.or(ty.parameters), ..ty };
        self.append_items(items, &mut |lower, item_type, count| {
            let before = lower.advance(filled, count);
            let length = found_length.map(|slot| {
                let is_first = lower.b.is_zero(before);
                let known = lower.b.load(ir::Type::I64, slot);
                let length = lower.b.select(is_first, item_type.length.unwrap_or(known), known);
                lower.b.store(slot, length);
                length
            });
            if let Some(list) = found_parameters {
                lower.copy_parameters(list, item_type);
            }
            let ty = ElementType { length: length.or(ty.length), ..ty };
            lower.check_item_length(lengths, &ty, item_type);
            let size = lower.element_size(&ty);
            let bytes = lower.b.mul(size, count);
            (ty, buffer.extend(lower, bytes))
        });
        let length = found_length.map(|slot| self.b.load(ir::Type::I64, slot)).or(ty.length);
        let address = buffer.start(self);
        let count = self.b.load(ir::Type::I64, filled);
        self.contiguous_at(ElementType { length, ..ty }, address, &[count])
    }

    /// Fills a list with the parameters of a value that is not evaluated. They are constant, or else no value may be
    /// missing (F2023 7.8).
    fn declared_parameters_of(&mut self, list: Parameters, value: &Expr) {
        let program = self.program;
        let known = (0..self.parameter_count(value.ty)).map(|index| shape::length_parameter(program, value, index));
        let values: Vec<Value> = known.map(|value| self.b.i64(value.unwrap_or(0))).collect();
        let parameters = self.parameter_list(&values);
        self.copy_parameters(list, &ElementType { parameters, ..ElementType::plain(value.ty) });
    }

    fn append_items(&mut self, items: &[ListItem<Expr>], reserve: &mut Reserve<'_, 'a>) {
        for item in items {
            match item {
                // In place, which spares copying and destroying its allocatable components.
                ListItem::Single(Expr { kind: ExprKind::StructureConstructor(values), ty, .. })
                    if !self.has_parameters(*ty) =>
                {
                    self.scoped(|lower| {
                        let one = lower.b.i64(1);
                        let (ty, address) = reserve(lower, &ElementType::plain(*ty), one);
                        let element = lower.contiguous_at(ty, address, &[]);
                        lower.construct_structure(&element, values);
                    });
                }
                ListItem::Single(value) => self.scoped(|lower| {
                    let value: ArrayValue = lower.array(value);
                    let count = lower.product(&value.shape);
                    let (ty, address) = reserve(lower, &value.ty, count);
                    let part = lower.contiguous_at(ty, address, &value.shape);
                    lower.construct_all(&part, &value);
                }),
                ListItem::ImpliedDo(control, items) => {
                    self.counted_loop(control, |lower| lower.append_items(items, reserve));
                }
            }
        }
    }
}
