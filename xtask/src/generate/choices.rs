//! The random choices that make a program.
//!
//! They form a tree. Each optional part of a program draws from a sequence of its own, so leaving one out changes no
//! other. That is all that shrinking needs to know, and what remains is valid because it is generated like any program.

use fastrand::Rng;

/// Names an optional part, and seeds its choices.
pub type Part = u64;

pub struct Choices {
    rng: Rng,
    omitted: Vec<Part>,
    /// Those that were made, each before the parts within it.
    pub parts: Vec<Part>,
}

impl Choices {
    pub fn new(seed: u64, omitted: &[Part]) -> Choices {
        Choices { rng: Rng::with_seed(seed), omitted: omitted.to_vec(), parts: Vec::new() }
    }
}

pub trait Choose: Sized {
    fn choices(&mut self) -> &mut Choices;

    fn rng(&mut self) -> &mut Rng {
        &mut self.choices().rng
    }

    fn one_in(&mut self, chances: u32) -> bool {
        self.rng().u32(..chances) == 0
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.rng().usize(..items.len())].clone()
    }

    /// Each item is as likely as its weight says.
    fn weighted<T: Copy>(&mut self, items: &[(usize, T)]) -> T {
        let repeated: Vec<T> = items.iter().flat_map(|&(weight, item)| std::iter::repeat_n(item, weight)).collect();
        self.pick(&repeated)
    }

    /// Makes a part that the program is valid without, unless shrinking has left it out.
    fn optional<T>(&mut self, make: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let choices = self.choices();
        let part = choices.rng.u64(..);
        if choices.omitted.contains(&part) {
            return None;
        }
        choices.parts.push(part);
        let outer = std::mem::replace(&mut choices.rng, Rng::with_seed(part));
        let made = make(self);
        self.choices().rng = outer;
        Some(made)
    }
}

impl Choose for Choices {
    fn choices(&mut self) -> &mut Choices {
        self
    }
}
