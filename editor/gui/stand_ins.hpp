/* Dear ImGui edits text as 16-bit characters: it turns each one past U+FFFF into U+FFFD, and drops
 * those for private use as they are typed. So while a text is in a field, each such character has a
 * stand-in that Dear ImGui leaves alone. It is one character, so no caret can split it. */
#ifndef EDITOR_GUI_STAND_INS_HPP
#define EDITOR_GUI_STAND_INS_HPP

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

class stand_ins {
  public:
    /* Gives nothing once more different characters need stand-ins than the 6,592 there are. */
    std::optional<std::string> substitute(std::string_view text);
    std::string restore(std::string_view text) const;

  private:
    std::vector<std::string> originals; /* by stand-in */
    std::unordered_map<std::string, char32_t> by_original;
};

/* Those of the field that has the keyboard, or had it last. What is typed, pasted and copied goes
 * through them. */
stand_ins &keyboard_stand_ins();

#endif
