#include "stand_ins.hpp"

extern "C" {
#include <formats/text.h>
}

namespace {

/* Stand-ins come from the block CJK Extension A. The fonts lack it, so a stand-in shows as the same
 * missing-glyph mark as its character would. A real character of that block is replaced too. */
constexpr char32_t first_stand_in = 0x3400, last_stand_in = 0x4DBF;
constexpr char32_t first_private = 0xE000, last_private = 0xF8FF;

/* A byte that starts no character counts as one. */
std::string_view take_character(std::string_view &text) {
    const size_t size = text_character_size({text.data(), text.size()});
    const std::string_view character = text.substr(0, size ? size : 1);
    text.remove_prefix(character.size());
    return character;
}

/* Decodes a three-byte UTF-8 character, and gives zero for any other: the stand-ins and the private
 * use area both lie in that range. */
char32_t decode(std::string_view character) {
    return character.size() != 3
               ? 0
               : static_cast<char32_t>((character[0] & 0x0F) << 12 | (character[1] & 0x3F) << 6 |
                                       (character[2] & 0x3F));
}

std::string encode(char32_t code) {
    return {static_cast<char>(0xE0 | code >> 12), static_cast<char>(0x80 | (code >> 6 & 0x3F)),
            static_cast<char>(0x80 | (code & 0x3F))};
}

bool needs_stand_in(std::string_view character) {
    const char32_t code = decode(character);
    return character.size() == 4 || (code >= first_stand_in && code <= last_stand_in) ||
           (code >= first_private && code <= last_private);
}

} // namespace

std::optional<std::string> stand_ins::substitute(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        const std::string_view character = take_character(text);
        if (!needs_stand_in(character)) {
            result += character;
            continue;
        }
        auto known = by_original.find(std::string(character));
        if (known == by_original.end()) {
            const char32_t next = first_stand_in + static_cast<char32_t>(originals.size());
            if (next > last_stand_in)
                return std::nullopt;
            known = by_original.emplace(originals.emplace_back(character), next).first;
        }
        result += encode(known->second);
    }
    return result;
}

std::string stand_ins::restore(std::string_view text) const {
    std::string result;
    while (!text.empty()) {
        const std::string_view character = take_character(text);
        const char32_t code = decode(character);
        const bool stands_in = code >= first_stand_in && code - first_stand_in < originals.size();
        result += stands_in ? originals[code - first_stand_in] : character;
    }
    return result;
}

stand_ins &keyboard_stand_ins() {
    static stand_ins table;
    return table;
}
