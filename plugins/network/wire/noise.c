#include "wire/noise.h"

#include <formats/text.h>
#include <sodium.h>

#define PROTOCOL_NAME "Noise_NNpsk0_25519_ChaChaPoly_SHA256"

typedef struct cipher_nonce {
    uint8_t bytes[crypto_aead_chacha20poly1305_ietf_NPUBBYTES];
} cipher_nonce;

/* Section 12.3: 32 bits of zeros, and then the number, little-endian. */
static cipher_nonce encode_nonce(uint64_t number) {
    cipher_nonce nonce = {{0}};
    for (size_t i = 0; i < sizeof number; i++)
        nonce.bytes[4 + i] = (uint8_t)(number >> 8 * i);
    return nonce;
}

void noise_seal(const noise_key *key, uint64_t nonce, cairn_bytes associated, cairn_bytes plain,
                uint8_t *sealed) {
    crypto_aead_chacha20poly1305_ietf_encrypt(sealed, NULL, plain.data, plain.size, associated.data,
                                              associated.size, NULL, encode_nonce(nonce).bytes,
                                              key->bytes);
}

bool noise_open(const noise_key *key, uint64_t nonce, cairn_bytes associated, cairn_bytes sealed,
                uint8_t *plain) {
    return !crypto_aead_chacha20poly1305_ietf_decrypt(plain, NULL, NULL, sealed.data, sealed.size,
                                                      associated.data, associated.size,
                                                      encode_nonce(nonce).bytes, key->bytes);
}

noise_key noise_random_key(void) {
    noise_key key;
    randombytes_buf(key.bytes, sizeof key.bytes);
    return key;
}

static cairn_bytes bytes_of(const noise_key *key) {
    return (cairn_bytes){key->bytes, sizeof key->bytes};
}

static noise_key hmac(const noise_key *key, cairn_bytes data) {
    noise_key result;
    crypto_auth_hmacsha256(result.bytes, data.data, data.size, key->bytes);
    return result;
}

/* Section 4.3. */
static void hkdf(const noise_key *chaining_key, cairn_bytes material, noise_key *outputs,
                 size_t count) {
    noise_key extracted = hmac(chaining_key, material);
    uint8_t input[NOISE_KEY_SIZE + 1];
    for (size_t i = 0, size = 0; i < count; i++, size = NOISE_KEY_SIZE) {
        input[size] = (uint8_t)(i + 1);
        outputs[i] = hmac(&extracted, (cairn_bytes){input, size + 1});
        memcpy(input, outputs[i].bytes, NOISE_KEY_SIZE);
    }
}

/* Section 5.2. Each cipher key of this pattern seals one payload, so its nonce is always zero. */

static void mix_hash(noise_handshake *state, cairn_bytes data) {
    crypto_hash_sha256_state hash;
    crypto_hash_sha256_init(&hash);
    crypto_hash_sha256_update(&hash, state->hash.bytes, NOISE_KEY_SIZE);
    crypto_hash_sha256_update(&hash, data.data, data.size);
    crypto_hash_sha256_final(&hash, state->hash.bytes);
}

static void mix_key(noise_handshake *state, cairn_bytes material) {
    noise_key outputs[2];
    hkdf(&state->chaining_key, material, outputs, 2);
    state->chaining_key = outputs[0];
    state->cipher_key = outputs[1];
}

static void mix_key_and_hash(noise_handshake *state, cairn_bytes material) {
    noise_key outputs[3];
    hkdf(&state->chaining_key, material, outputs, 3);
    state->chaining_key = outputs[0];
    mix_hash(state, bytes_of(&outputs[1]));
    state->cipher_key = outputs[2];
}

static void write_payload(noise_handshake *state, cairn_bytes payload, uint8_t *message) {
    uint8_t *sealed = message + NOISE_KEY_SIZE;
    noise_seal(&state->cipher_key, 0, bytes_of(&state->hash), payload, sealed);
    mix_hash(state, (cairn_bytes){sealed, payload.size + NOISE_TAG_SIZE});
}

static bool read_payload(noise_handshake *state, cairn_bytes message, uint8_t *payload) {
    cairn_bytes sealed = {(const uint8_t *)message.data + NOISE_KEY_SIZE,
                          message.size - NOISE_KEY_SIZE};
    if (!noise_open(&state->cipher_key, 0, bytes_of(&state->hash), sealed, payload))
        return false;
    mix_hash(state, sealed);
    return true;
}

static void split(noise_handshake *state, bool is_initiator, noise_keys *keys) {
    noise_key outputs[2];
    hkdf(&state->chaining_key, text_bytes(""), outputs, 2);
    *keys = (noise_keys){outputs[!is_initiator], outputs[is_initiator]};
    sodium_memzero(state, sizeof *state);
}

/* The tokens of section 5.3. With a shared key, "e" is mixed into the key too (section 9.2). */

static void write_e(noise_handshake *state, noise_key ephemeral, uint8_t *message) {
    state->ephemeral = ephemeral;
    crypto_scalarmult_base(message, ephemeral.bytes);
    mix_hash(state, (cairn_bytes){message, NOISE_KEY_SIZE});
    mix_key(state, (cairn_bytes){message, NOISE_KEY_SIZE});
}

static bool read_e(noise_handshake *state, cairn_bytes message) {
    if (message.size < NOISE_OVERHEAD)
        return false;
    memcpy(state->remote_ephemeral.bytes, message.data, NOISE_KEY_SIZE);
    mix_hash(state, bytes_of(&state->remote_ephemeral));
    mix_key(state, bytes_of(&state->remote_ephemeral));
    return true;
}

static bool mix_ee(noise_handshake *state) {
    noise_key product;
    if (crypto_scalarmult(product.bytes, state->ephemeral.bytes, state->remote_ephemeral.bytes))
        return false;
    mix_key(state, bytes_of(&product));
    sodium_memzero(&product, sizeof product);
    return true;
}

noise_handshake noise_start(cairn_bytes prologue, const noise_key *shared_key) {
    _Static_assert(sizeof PROTOCOL_NAME - 1 > NOISE_KEY_SIZE, "a shorter name is not hashed");
    noise_handshake state = {0};
    crypto_hash_sha256(state.hash.bytes, (const uint8_t *)PROTOCOL_NAME, strlen(PROTOCOL_NAME));
    state.chaining_key = state.hash;
    mix_hash(&state, prologue);
    mix_key_and_hash(&state, bytes_of(shared_key));
    return state;
}

void noise_write_first(noise_handshake *state, noise_key ephemeral, cairn_bytes payload,
                       uint8_t *message) {
    write_e(state, ephemeral, message);
    write_payload(state, payload, message);
}

bool noise_read_first(noise_handshake *state, cairn_bytes message, uint8_t *payload) {
    noise_handshake next = *state;
    if (!read_e(&next, message) || !read_payload(&next, message, payload))
        return false;
    *state = next;
    return true;
}

bool noise_write_second(noise_handshake *state, noise_key ephemeral, cairn_bytes payload,
                        uint8_t *message, noise_keys *keys) {
    write_e(state, ephemeral, message);
    if (!mix_ee(state))
        return false;
    write_payload(state, payload, message);
    split(state, false, keys);
    return true;
}

bool noise_read_second(noise_handshake *state, cairn_bytes message, uint8_t *payload,
                       noise_keys *keys) {
    noise_handshake next = *state;
    if (!read_e(&next, message) || !mix_ee(&next) || !read_payload(&next, message, payload))
        return false;
    split(&next, true, keys);
    sodium_memzero(state, sizeof *state);
    return true;
}
