//! Makes sure of what the dependence test takes for granted: that different subscripts mean different elements.
//!
//! Old programs run a first subscript on into the next column, so this is proved or tested before a nest is changed.

use ir::{BinaryOp, Comparison, Op, UnaryOp, Value};

use super::guard::Guard;
use super::linear::Linear;
use super::reference::{Element, Stride};
use super::region::Region;
use crate::edit::Editor;

/// The subscripts that a region gives one dimension of an array that it defines.
struct Dimension {
    stride: Stride,
    next_stride: Stride,
    /// Of the sets of references that differ by more than constants.
    ranges: Vec<[Linear; 2]>,
}

impl Region {
    /// All but the last of each array. None if a subscript has no known range.
    fn leading_dimensions(&self, editor: &Editor) -> Option<Vec<Dimension>> {
        let mut dimensions = Vec::new();
        let mut done: Vec<(Value, &[Stride])> = Vec::new();
        for store in self.references.iter().filter(|it| it.is_store()) {
            let root = store.place.root;
            let related = || {
                self.references.iter().filter(|it| it.place.root == root && editor.may_overlap(&it.place, &store.place))
            };
            for strides in related().filter_map(|it| Some(&it.element.as_ref()?.strides[..])) {
                if strides.len() < 2 || done.contains(&(root, strides)) {
                    continue;
                }
                done.push((root, strides));
                let elements: Vec<Element> = self.elements_with(root, strides).collect();
                for (position, pair) in strides.windows(2).enumerate() {
                    let is_fixed = |later: usize| {
                        let subscript = &elements[0].subscripts[later];
                        subscript.terms.iter().all(|term| self.varies_with(term.0).is_empty())
                            && elements.iter().all(|it| it.subscripts[later] == *subscript)
                    };
                    // Within one column, a subscript may go as far as it likes.
                    if !(position + 1..strides.len()).all(is_fixed) {
                        let ranges = self.ranges(editor, elements.iter().map(|it| &it.subscripts[position]))?;
                        dimensions.push(Dimension { stride: pair[0], next_stride: pair[1], ranges });
                    }
                }
            }
        }
        Some(dimensions)
    }

    fn elements_with(&self, root: Value, strides: &[Stride]) -> impl Iterator<Item = Element> {
        let elements =
            self.references.iter().filter(move |it| it.place.root == root).filter_map(|it| it.element.as_ref());
        elements.filter_map(move |it| it.with_strides(strides).or_else(|| (it.strides == strides).then(|| it.clone())))
    }

    fn ranges<'l>(&self, editor: &Editor, subscripts: impl Iterator<Item = &'l Linear>) -> Option<Vec<[Linear; 2]>> {
        let mut ranges: Vec<[Linear; 2]> = Vec::new();
        for subscript in subscripts {
            let [low, high] = [self.least(editor, subscript)?, self.greatest(editor, subscript)?];
            match ranges.iter_mut().find(|known| known[0].terms == low.terms && known[1].terms == high.terms) {
                Some(known) => {
                    known[0].constant = known[0].constant.min(low.constant);
                    known[1].constant = known[1].constant.max(high.constant);
                }
                None => ranges.push([low, high]),
            }
        }
        Some(ranges)
    }

    /// Whether the subscripts are known to span no more than the extent.
    fn fits(&self, editor: &Editor, dimension: &Dimension) -> bool {
        let Dimension { stride: Stride { value: None, bytes: bytes @ 1.. }, next_stride, ranges } = dimension else {
            return false;
        };
        let extent = match next_stride.value.map(|value| (value, editor.definition(value))) {
            None => Linear::constant(next_stride.bytes / bytes),
            Some(_) if next_stride.bytes != *bytes => None,
            Some((_, Some(&Op::Binary(BinaryOp::Max, extent, _)))) => Some(self.linear(editor, extent)),
            Some((extent, _)) => Some(self.linear(editor, extent)),
        };
        let is_within = |low: &Linear, high: &Linear| {
            let spare = extent.as_ref().and_then(|extent| extent.plus(-1, high)?.plus(1, low)?.as_constant());
            spare.is_some_and(|spare| spare > 0)
        };
        ranges.iter().all(|one| ranges.iter().all(|other| is_within(&one[0], &other[1])))
    }

    pub fn is_within_extents(&self, editor: &Editor) -> bool {
        self.leading_dimensions(editor).is_some_and(|dimensions| dimensions.iter().all(|it| self.fits(editor, it)))
    }
}

impl Guard<'_> {
    /// None if that cannot be tested.
    pub fn require_extents(&mut self, editor: &mut Editor) -> Option<()> {
        let region = self.region;
        for dimension in region.leading_dimensions(editor)? {
            if !region.fits(editor, &dimension) {
                self.extend(editor, |this, editor| this.require_extent(editor, &dimension))?;
            }
        }
        Some(())
    }

    fn require_extent(&mut self, editor: &mut Editor, dimension: &Dimension) -> Option<()> {
        let mut range: Option<[Value; 2]> = None;
        for [low, high] in &dimension.ranges {
            let own = [self.form(editor, low)?, self.form(editor, high)?];
            range = Some(range.map_or(own, |[low, high]| [editor.b.min(low, own[0]), editor.b.max(high, own[1])]));
        }
        let [low, high] = range?;
        let [stride, next_stride] =
            [self.bytes(editor, &dimension.stride)?, self.bytes(editor, &dimension.next_stride)?];
        let b = &mut editor.b;
        let [stride, next_stride] =
            [stride, next_stride].map(|it| if b.as_int(it) > Some(0) { it } else { b.unary(UnaryOp::Abs, it) });
        let steps = b.binary(BinaryOp::WrappingSub, high, low);
        let count = b.binary_int(BinaryOp::WrappingAdd, steps, 1);
        let bytes = b.binary(BinaryOp::WrappingMul, count, stride);
        let fits = b.compare(Comparison::Le, bytes, next_stride);
        self.also(editor, fits);
        Some(())
    }
}
