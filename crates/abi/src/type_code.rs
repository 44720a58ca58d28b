//! The `type` member of a descriptor. Each intrinsic type and kind has exactly one code.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Category {
    Integer,
    Real,
    Complex,
    Logical,
    Character,
}

#[repr(transparent)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TypeCode(pub i8);

const INTRINSIC_TYPES: [(Category, &[u8]); 5] = [
    (Category::Integer, &[1, 2, 4, 8, 16]),
    (Category::Real, &[2, 3, 4, 8, 10, 16]),
    (Category::Complex, &[2, 3, 4, 8, 10, 16]),
    (Category::Logical, &[1, 2, 4, 8, 16]),
    (Category::Character, &[1, 2, 4]),
];

/// Codes come in groups of this many, one group for each category.
const GROUP: usize = 8;

impl TypeCode {
    pub const OTHER: TypeCode = TypeCode(-1);
    pub const STRUCT: TypeCode = TypeCode(1);
    pub const C_PTR: TypeCode = TypeCode(2);
    pub const C_FUNPTR: TypeCode = TypeCode(3);

    /// [`TypeCode::OTHER`] if there is no such kind.
    pub fn intrinsic(category: Category, kind: u8) -> TypeCode {
        let group = category as usize;
        let index = INTRINSIC_TYPES[group].1.iter().position(|&known| known == kind);
        index.map_or(TypeCode::OTHER, |index| TypeCode(((group + 1) * GROUP + index) as i8))
    }

    pub fn category_and_kind(self) -> Option<(Category, u8)> {
        let code = usize::try_from(self.0).ok()?;
        let (category, kinds) = INTRINSIC_TYPES.get((code / GROUP).checked_sub(1)?)?;
        Some((*category, *kinds.get(code % GROUP)?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_has_a_code_of_its_own() {
        for (category, kinds) in INTRINSIC_TYPES {
            for &kind in kinds {
                assert_eq!(TypeCode::intrinsic(category, kind).category_and_kind(), Some((category, kind)));
            }
        }
        assert_eq!(TypeCode::STRUCT.category_and_kind(), None);
        assert_eq!(TypeCode::intrinsic(Category::Real, 7), TypeCode::OTHER);
    }
}
