//! Common blocks and variables with binding labels: storage that objects of other compilers may use, or define.

use ir::Linkage;
use source::Span;
use tree::Symbol;
use tree::layout::Layout;

use super::ModuleBuilder;
use super::image::Image;
use super::statics::VECTOR_SIZE;

/// gfortran's code takes any common block to be aligned for the widest vectors of its processor.
const WIDEST_VECTOR: u64 = 64;

/// All that this file declares under one symbol.
#[derive(Default)]
pub(super) struct GlobalEntity {
    size: u64,
    /// What it has whoever defines it.
    align: u64,
    image: Image,
    is_common_block: bool,
    /// Of one of its variables.
    span: Span,
}

fn is_array(symbol: &Symbol) -> bool {
    symbol.as_object().is_some_and(|object| object.shape.rank() != Some(0))
}

impl GlobalEntity {
    pub fn add_variable(&mut self, variable: &Symbol, layout: Layout, image: Image) {
        self.add(layout, image);
        self.span = variable.span;
        if is_array(variable) {
            self.align_as_array();
        }
    }

    pub fn add_common_block(&mut self, members: &[&Symbol], layout: Layout, image: Image) {
        self.add(layout, image);
        self.is_common_block = true;
        self.span = members.first().map_or(self.span, |member| member.span);
        // C may declare a block with one member as that member.
        if matches!(members, [only] if is_array(only)) {
            self.align_as_array();
        }
    }

    fn add(&mut self, layout: Layout, image: Image) {
        self.size = self.size.max(layout.size);
        self.align = self.align.max(layout.align);
        self.image.put_repeated(0, image, layout.size, 1);
    }

    fn align_as_array(&mut self) {
        if self.size >= VECTOR_SIZE {
            self.align = self.align.max(VECTOR_SIZE);
        }
    }
}

impl ModuleBuilder<'_> {
    /// A symbol that exists only if some file initializes a common block with nothing but zeros, which look like no
    /// initialization to `-fcheck=undefined`.
    pub fn mark_of_zeros(&mut self, block: ir::SymbolId) -> ir::SymbolId {
        let name = format!("{}.zeros", self.module.symbol_name(block));
        let mark = self.module.declare(&name, ir::SymbolKind::Data);
        self.module.symbols[mark.0 as usize].is_weak = true;
        mark
    }

    pub(super) fn define_global_entities(&mut self) {
        for (symbol, entity) in std::mem::take(&mut self.state.statics.globals) {
            let GlobalEntity { size, align, image, is_common_block, span } = entity;
            self.note_definition(symbol, span);
            if image.is_empty() {
                self.define_static(symbol, Linkage::Common, Layout { size, align }, image);
            } else if is_common_block {
                self.module.exported.push(symbol);
                self.define_static(symbol, Linkage::External, Layout { size, align: WIDEST_VECTOR }, image);
                if self.module.globals.last().is_some_and(|block| block.contents.is_empty()) {
                    let mark = self.mark_of_zeros(symbol);
                    // MinGW's linker would not find a weak definition.
                    self.module.symbols[mark.0 as usize].is_weak = false;
                    self.define_static(mark, Linkage::External, Layout { size: 1, align: 1 }, Image::default());
                }
            } else {
                self.define_static(symbol, Linkage::External, Layout { size, align }, image);
            }
        }
    }
}
