//! What a Fortran test cannot show without threads.

use abi::io::{Action, Specifier};
use abi::type_code::{Category, TypeCode};

use super::exports::*;
use super::statement::Statement;

const UNIT: i64 = 77;

fn execute(action: Action, format: Option<&'static str>, body: impl FnOnce(&mut Statement)) -> i32 {
    let (text, length) = format.map_or((std::ptr::null(), 0), |format| (format.as_ptr(), format.len()));
    // SAFETY: the calls are those that compiled code makes.
    unsafe {
        let statement = rflang2_io_begin(action as i32, UNIT, text, length, std::ptr::null());
        body(&mut *statement);
        rflang2_io_end(statement)
    }
}

#[test]
fn the_records_of_several_threads_do_not_mix() {
    const THREADS: i64 = 4;
    const RECORDS: usize = 100;
    // SAFETY: the text is only read.
    execute(Action::Open, None, |it| unsafe {
        rflang2_io_specify_text(it, Specifier::Status as u32, c"scratch".as_ptr().cast_mut().cast(), 7);
    });
    let write = |thread| {
        execute(Action::Write, Some("(3i2)"), |statement| {
            for _ in 0..3 {
                // SAFETY: it has no conditions.
                unsafe { rflang2_io_output_integer(statement, thread, 4) };
                std::thread::yield_now();
            }
        })
    };
    std::thread::scope(|scope| {
        for thread in 0..THREADS {
            scope.spawn(move || (0..RECORDS).for_each(|_| assert_eq!(write(thread), 0)));
        }
    });
    execute(Action::Rewind, None, |_| {});
    let mut counts = [0; THREADS as usize];
    for _ in 0..THREADS as usize * RECORDS {
        let (mut row, code) = ([-1i32; 3], TypeCode::intrinsic(Category::Integer, 4).0);
        let first = row.as_mut_ptr().cast();
        // SAFETY: the row outlives the statement.
        execute(Action::Read, Some("(3i2)"), |it| unsafe { rflang2_io_transfer_block(it, first, code.into(), 4, 3) });
        assert_eq!(row, [row[0]; 3]);
        counts[row[0] as usize] += 1;
    }
    assert_eq!(counts, [RECORDS; THREADS as usize]);
}
