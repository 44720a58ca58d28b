//! What one image asks another to do in its own memory, as the bytes of a message.

use crate::images::transport::{Blocks, Change, number_in};

const WORD: usize = size_of::<usize>();

/// The length of a block, their number and their addresses.
pub fn get(blocks: Blocks) -> Vec<u8> {
    [blocks.length, blocks.starts.len()].iter().chain(blocks.starts).flat_map(|word| word.to_ne_bytes()).collect()
}

/// The same, and then the data.
pub fn put(blocks: Blocks, data: &[u8]) -> Vec<u8> {
    [&get(blocks), data].concat()
}

pub fn update(address: usize, bytes: usize, change: Change) -> Vec<u8> {
    [address as u128, bytes as u128].into_iter().chain(change.to_numbers()).flat_map(u128::to_ne_bytes).collect()
}

/// Gives `action` the blocks and what follows them.
fn with_blocks<T>(request: &[u8], action: impl FnOnce(Blocks, &[u8]) -> T) -> T {
    let mut words = request.chunks(WORD).map(|word| number_in(word) as usize);
    let (length, count) = (words.next().unwrap_or(0), words.next().unwrap_or(0));
    let starts: Vec<usize> = words.take(count).collect();
    action(Blocks { starts: &starts, length }, &request[(2 + count) * WORD..])
}

/// # Safety
/// Here and below, the request names memory of this image that the program lets the other one use.
pub unsafe fn answer_get(request: &[u8]) -> Vec<u8> {
    with_blocks(request, |blocks, _| {
        let mut data = vec![0; blocks.bytes()];
        // SAFETY: the caller's promise.
        unsafe { blocks.gather(data.as_mut_ptr()) };
        data
    })
}

pub unsafe fn obey_put(request: &[u8]) {
    // SAFETY: the caller's promise.
    with_blocks(request, |blocks, data| unsafe { blocks.scatter(data.as_ptr()) });
}

pub unsafe fn answer_update(request: &[u8]) -> Vec<u8> {
    let [address, bytes, change @ ..]: [u128; 5] = std::array::from_fn(|index| number_in(&request[16 * index..][..16]));
    // SAFETY: the caller's promise.
    unsafe { Change::from_numbers(change).apply(address as usize, bytes as usize) }.to_ne_bytes().to_vec()
}
