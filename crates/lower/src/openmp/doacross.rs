//! Dependences between the iterations of a loop nest. libomp knows an iteration by its number in each loop.

use ir::{BinaryOp, Value};

use super::{Threads, libomp};
use crate::emit::Control;
use crate::memory::Scalar;

impl Threads<'_> {
    /// The numbers of the iteration whose variables differ from this one's by `offsets`, and whether the steps allow it.
    fn iteration_vector(&mut self, offsets: impl Iterator<Item = i64>) -> (Value, Value) {
        let mut numbers = Vec::new();
        let mut exists = self.b.bool(true);
        for (range, offset) in self.enclosing.doacross.clone().into_iter().zip(offsets) {
            let variable = self.symbol_place(range.variable);
            let value = self.load(&Scalar::Memory(variable));
            let [value, start, step] = [value, range.start, range.step].map(|it| self.b.convert(ir::Type::I64, it));
            let value = self.b.add_int(value, offset.into());
            let distance = self.b.sub(value, start);
            let rest = self.b.binary(BinaryOp::Rem, distance, step);
            let is_met = self.b.is_zero(rest);
            exists = self.b.and(exists, is_met);
            numbers.push(self.b.div(distance, step));
        }
        (self.word_array(&numbers), exists)
    }

    pub fn doacross_source(&mut self) {
        let (iteration, _) = self.iteration_vector(std::iter::repeat(0));
        self.libomp(&libomp::DOACROSS_POST, &[iteration]);
    }

    pub fn doacross_sink(&mut self, offsets: &[i64]) {
        let (iteration, exists) = self.iteration_vector(offsets.iter().copied());
        self.if_then(exists, |lower| _ = lower.libomp(&libomp::DOACROSS_WAIT, &[iteration]));
    }
}
