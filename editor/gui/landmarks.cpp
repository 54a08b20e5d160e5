/* The list of what is on screen, kept only when asked for. */
#include "binding.hpp"

#include <string>
#include <vector>

namespace {

struct landmark {
    std::string path, text;
    gui_box box;
};

bool keeping;
bool last_was_noted;
std::vector<std::string> scopes;
std::vector<landmark> landmarks;

} // namespace

void gui_keep_landmarks(void) {
    keeping = true;
}

void landmarks_clear() {
    landmarks.clear();
    last_was_noted = false;
}

void landmarks_enter(const char *id) {
    if (keeping)
        scopes.emplace_back(id);
}

void landmarks_leave() {
    if (keeping)
        scopes.pop_back();
}

void landmarks_note(const char *id, const char *text) {
    const ImGuiWindow *window = ImGui::GetCurrentWindowRead();
    last_was_noted = keeping && !window->Hidden && !window->SkipItems && ImGui::IsItemVisible();
    if (!last_was_noted)
        return;
    std::string path;
    for (const std::string &scope : scopes)
        if (!scope.empty())
            path += scope + '/';
    ImRect box = to_imgui(last_item_box());
    box.ClipWithFull(window->ClipRect);
    landmarks.push_back({path + id, text, from_imgui(box)});
}

void gui_describe(const char *text) {
    if (last_was_noted)
        landmarks.back().text = text;
}

bool gui_read_landmark(size_t index, gui_landmark *result) {
    if (index >= landmarks.size())
        return false;
    const landmark &found = landmarks[index];
    *result = {found.path.c_str(), found.text.c_str(), found.box};
    return true;
}
