// Encrypts each 64-byte block with the ChaCha20 stream cipher.
struct Secret { key: array<vec4u, 2>, nonce: vec3u }

@group(0) @binding(0) var<storage, read_write> text: array<u32>;
@group(0) @binding(1) var<uniform> secret: Secret;

const GREETING = array(0x61707865u, 0x3320646e, 0x79622d32, 0x6b206574);
var<private> state: array<u32, 16>;

fn rotate(word: u32, count: u32) -> u32 {
    return (word << count) | (word >> (32 - count));
}

fn mix_in(a: u32, b: u32, d: u32, count: u32) {
    state[a] += state[b];
    state[d] = rotate(state[d] ^ state[a], count);
}

fn quarter_round(a: u32, b: u32, c: u32, d: u32) {
    mix_in(a, b, d, 16);
    mix_in(c, d, b, 12);
    mix_in(a, b, d, 8);
    mix_in(c, d, b, 7);
}

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let counter = vec4(id.x, secret.nonce);
    for (var i = 0; i < 4; i++) {
        state[i] = GREETING[i];
        state[4 + i] = secret.key[0][i];
        state[8 + i] = secret.key[1][i];
        state[12 + i] = counter[i];
    }
    let start = state;
    for (var round = 0; round < 10; round++) {
        for (var i = 0u; i < 4; i++) {
            quarter_round(i, 4 + i, 8 + i, 12 + i);
        }
        for (var i = 0u; i < 4; i++) {
            quarter_round(i, 4 + (i + 1) % 4, 8 + (i + 2) % 4, 12 + (i + 3) % 4);
        }
    }
    for (var i = 0u; i < 16; i++) {
        text[id.x * 16 + i] ^= state[i] + start[i];
    }
}
