//! Dependences between the iterations of a loop nest. libomp knows an iteration by its number in each loop.

use ir::{BinaryOp, Value};
use tree::openmp::Sink;

use super::{Threads, libomp};
use crate::emit::Control;
use crate::memory::Scalar;

impl Threads<'_> {
    /// The numbers of the iteration whose variables differ from this one's by `offsets`, and whether the steps allow it.
    fn iteration_vector(&mut self, offsets: impl Iterator<Item = i64>) -> (Vec<Value>, Value) {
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
        (numbers, exists)
    }

    /// The same for the iteration before this one, in the order of the whole nest.
    fn previous_iteration(&mut self) -> (Vec<Value>, Value) {
        let (mut numbers, _) = self.iteration_vector(std::iter::repeat(0));
        let mut borrows = self.b.bool(true);
        for (number, range) in numbers.iter_mut().zip(self.enclosing.doacross.clone()).rev() {
            let is_first = self.b.is_zero(*number);
            let count = self.b.convert(ir::Type::I64, range.count);
            let following = self.b.select(is_first, count, *number);
            let before = self.b.add_int(following, -1);
            *number = self.b.select(borrows, before, *number);
            borrows = self.b.and(borrows, is_first);
        }
        (numbers, self.b.not(borrows))
    }

    pub fn doacross_source(&mut self) {
        let (numbers, _) = self.iteration_vector(std::iter::repeat(0));
        let iteration = self.word_array(&numbers);
        self.libomp(&libomp::DOACROSS_POST, &[iteration]);
    }

    pub fn doacross_sink(&mut self, sink: &Sink) {
        let (numbers, exists) = match sink {
            Sink::Offsets(offsets) => self.iteration_vector(offsets.iter().copied()),
            Sink::Previous => self.previous_iteration(),
        };
        let iteration = self.word_array(&numbers);
        self.if_then(exists, |lower| _ = lower.libomp(&libomp::DOACROSS_WAIT, &[iteration]));
    }
}
