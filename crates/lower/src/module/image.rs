//! The initial contents of static data, put together in any order.

use ir::{Piece, PieceData, SymbolId};

/// Where two parts overlap, the later one wins.
#[derive(Default)]
pub(crate) struct Image {
    pieces: Vec<Piece>,
}

/// Repeated bytes that take less than this are written out, so that they join their neighbours.
const SHORT_RUN: u64 = 64;

fn dense(pieces: &[Piece], start: u64, end: u64) -> Vec<u8> {
    let mut all = vec![0; (end - start) as usize];
    for piece in pieces {
        if let PieceData::Bytes { bytes, .. } = &piece.data {
            let range = (piece.offset - start) as usize..(piece.offset - start + piece.size()) as usize;
            all[range].chunks_mut(bytes.len()).for_each(|chunk| chunk.copy_from_slice(bytes));
        }
    }
    all
}

fn is_address(piece: &Piece) -> bool {
    matches!(piece.data, PieceData::Address { .. })
}

impl Image {
    pub fn put_bytes(&mut self, offset: u64, bytes: Vec<u8>, count: u64) {
        if bytes.is_empty() || count == 0 {
            return;
        }
        let is_short = count == 1 || bytes.len() as u64 * count < SHORT_RUN;
        let (bytes, count) = if is_short && count > 1 { (bytes.repeat(count as usize), 1) } else { (bytes, count) };
        if let Some(Piece { offset: start, data: PieceData::Bytes { bytes: last, count: 1 } }) = self.pieces.last_mut()
            && is_short
            && *start + last.len() as u64 == offset
        {
            return last.extend(bytes);
        }
        self.pieces.push(Piece { offset, data: PieceData::Bytes { bytes, count } });
    }

    pub fn put_address(&mut self, offset: u64, symbol: SymbolId, addend: i64) {
        self.pieces.push(Piece { offset, data: PieceData::Address { symbol, addend } });
    }

    /// Puts `count` copies of `element`, which has `size` bytes.
    pub fn put_repeated(&mut self, offset: u64, element: Image, size: u64, count: u64) {
        if count > 1 && !element.pieces.is_empty() && !element.pieces.iter().any(is_address) {
            return self.put_bytes(offset, dense(&element.pieces, 0, size), count);
        }
        for start in (0..if element.pieces.is_empty() { 0 } else { count }).map(|index| offset + index * size) {
            for piece in &element.pieces {
                match &piece.data {
                    PieceData::Bytes { bytes, count } => self.put_bytes(start + piece.offset, bytes.clone(), *count),
                    &PieceData::Address { symbol, addend } => self.put_address(start + piece.offset, symbol, addend),
                }
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.pieces.is_empty()
    }

    /// In ascending order and disjoint, without those that are all zeros.
    pub fn finish(self) -> Vec<Piece> {
        let mut order: Vec<usize> = (0..self.pieces.len()).collect();
        order.sort_by_key(|&index| self.pieces[index].offset);
        let overlap = order.windows(2).any(|pair| {
            let first = &self.pieces[pair[0]];
            let second = &self.pieces[pair[1]];
            first.offset + first.size() > second.offset
        });
        let pieces =
            if overlap { self.flattened() } else { order.iter().map(|&index| self.pieces[index].clone()).collect() };
        let mut joined = Image::default();
        for piece in pieces {
            match piece.data {
                PieceData::Bytes { bytes, .. } if bytes.iter().all(|&byte| byte == 0) => {}
                PieceData::Bytes { bytes, count } => joined.put_bytes(piece.offset, bytes, count),
                PieceData::Address { .. } => joined.pieces.push(piece),
            }
        }
        joined.pieces
    }

    fn flattened(&self) -> Vec<Piece> {
        let start = self.pieces.iter().map(|piece| piece.offset).min().unwrap_or(0);
        let end = self.pieces.iter().map(|piece| piece.offset + piece.size()).max().unwrap_or(0);
        let all = dense(&self.pieces, start, end);
        let addresses: std::collections::BTreeMap<u64, &Piece> =
            self.pieces.iter().filter(|piece| is_address(piece)).map(|piece| (piece.offset, piece)).collect();
        let mut result = Vec::new();
        let mut position = start;
        let between = |from: u64, to: u64| Piece {
            offset: from,
            data: PieceData::Bytes { bytes: all[(from - start) as usize..(to - start) as usize].to_vec(), count: 1 },
        };
        for (&offset, &address) in &addresses {
            if offset >= position {
                result.extend([between(position, offset), address.clone()]);
                position = offset + address.size();
            }
        }
        result.push(between(position, end));
        result
    }
}
