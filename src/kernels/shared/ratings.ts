// A packed rating is one u32: the item or user index in the upper 24 bits, and the rating times 50 in the lowest byte.

export function decodeIndex(packedRating: u32): u32 {
  return packedRating >> 8;
}

export function decodeRating(packedRating: u32): f32 {
  return ((packedRating & 255) as f32) / 50;
}

/** Looks up the rating in a table created by `uploadRatingTable`. */
export function lookupByRating(table: usize, packedRating: u32): f32 {
  return load<f32>(table + ((packedRating & 255) << 2));
}
