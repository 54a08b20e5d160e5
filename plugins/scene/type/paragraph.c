#include "paragraph.h"

#include <formats/array.h>

static hb_unicode_general_category_t category_of(uint32_t character) {
    return hb_unicode_general_category(hb_unicode_funcs_get_default(), character);
}

/* An accent, a joiner or a variation selector means something only to its letter's font. */
static bool clings(uint32_t character) {
    hb_unicode_general_category_t category = category_of(character);
    return category == HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK ||
           category == HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK ||
           category == HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK ||
           category == HB_UNICODE_GENERAL_CATEGORY_FORMAT;
}

static font *font_for(const font_stack *stack, uint32_t character) {
    FOR_EACH_OF (each, stack->fonts, COUNT_OF(stack->fonts))
        if (*each && font_covers(*each, character))
            return *each;
    return stack->fonts[0]; /* which draws its mark for a missing glyph */
}

/* Digits, spaces and punctuation have no script of their own. They take that of the letter before
 * them, or at the start that of the first letter. */
static void find_scripts(paragraph *self) {
    hb_script_t current = HB_SCRIPT_COMMON;
    for (int i = 0; i < self->count; i++) {
        hb_script_t own = hb_unicode_script(hb_unicode_funcs_get_default(), self->characters[i]);
        if (own != HB_SCRIPT_COMMON && own != HB_SCRIPT_INHERITED && own != HB_SCRIPT_UNKNOWN) {
            for (int before = 0; current == HB_SCRIPT_COMMON && before < i; before++)
                self->scripts[before] = own;
            current = own;
        }
        self->scripts[i] = current;
    }
}

bool paragraph_analyse(paragraph *self, const uint32_t *characters, int count,
                       const font_stack *stack, arena *memory) {
    size_t room = (size_t)count + 1;
    *self = (paragraph){.count = count,
                        .characters = characters,
                        .direction = FRIBIDI_PAR_ON,
                        .bidi_types = arena_allocate(memory, room * sizeof(FriBidiCharType)),
                        .levels = arena_allocate(memory, room * sizeof(FriBidiLevel)),
                        .scripts = arena_allocate(memory, room * sizeof(hb_script_t)),
                        .fonts = arena_allocate(memory, room * sizeof(font *))};
    FriBidiBracketType *brackets = arena_allocate(memory, room * sizeof *brackets);
    if (memory->failed)
        return false;
    find_scripts(self);
    for (int i = 0; i < count; i++)
        self->fonts[i] =
            i && clings(characters[i]) ? self->fonts[i - 1] : font_for(stack, characters[i]);
    fribidi_get_bidi_types(characters, count, self->bidi_types);
    fribidi_get_bracket_types(characters, count, self->bidi_types, brackets);
    return fribidi_get_par_embedding_levels_ex(self->bidi_types, brackets, count, &self->direction,
                                               self->levels) != 0;
}

static bool is_written_without_spaces(hb_script_t script) {
    return script == HB_SCRIPT_HAN || script == HB_SCRIPT_HIRAGANA || script == HB_SCRIPT_KATAKANA;
}

bool paragraph_may_break(const paragraph *self, int index) {
    const uint32_t zero_width_space = 0x200B;
    uint32_t before = self->characters[index - 1], next = self->characters[index];
    if (next == ' ' || clings(next))
        return false;
    return before == ' ' || before == zero_width_space ||
           (before == '-' && index > 1 && self->characters[index - 2] != ' ') ||
           (is_written_without_spaces(self->scripts[index]) &&
            category_of(next) == HB_UNICODE_GENERAL_CATEGORY_OTHER_LETTER);
}

void paragraph_shape(const paragraph *self, int first, int end, hb_buffer_t *buffer) {
    hb_buffer_clear_contents(buffer);
    hb_buffer_add_utf32(buffer, self->characters, self->count, (unsigned)first, end - first);
    hb_buffer_set_direction(buffer, FRIBIDI_LEVEL_IS_RTL(self->levels[first]) ? HB_DIRECTION_RTL
                                                                              : HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, self->scripts[first]);
    hb_shape(self->fonts[first]->shaper, buffer, NULL, 0);
}
