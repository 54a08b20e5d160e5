#include "caret.h"

#include "binding.hpp"

namespace {

ImGuiID code_field_id(const char *id) {
    ImGui::PushID(id);
    const ImGuiID field = ImGui::GetID("##field");
    ImGui::PopID();
    return field;
}

int within_text(size_t place) {
    return static_cast<int>(ImMin(place, static_cast<size_t>(GImGui->InputTextState.CurLenW)));
}

} // namespace

bool gui_code_has_keyboard(const char *id) {
    const ImGuiID field = code_field_id(id);
    return GImGui->ActiveId == field && GImGui->InputTextState.ID == field;
}

gui_selection gui_read_selection(void) {
    const ImGuiInputTextState &typing = GImGui->InputTextState;
    const auto caret = static_cast<size_t>(typing.Stb.cursor);
    if (!typing.HasSelection())
        return {caret, caret};
    return {static_cast<size_t>(typing.Stb.select_start),
            static_cast<size_t>(typing.Stb.select_end)};
}

void gui_select(gui_selection selection) {
    ImGuiInputTextState &typing = GImGui->InputTextState;
    typing.Stb.select_start = within_text(selection.anchor);
    typing.Stb.select_end = typing.Stb.cursor = within_text(selection.caret);
    typing.Stb.has_preferred_x = 0;
    typing.CursorFollow = true;
    typing.SelectedAllMouseLock = true; /* or a button that is down would drag the selection */
}

void gui_type(const char *text) {
    cairn_input typed = {};
    typed.type = CAIRN_INPUT_TEXT;
    typed.modifiers = gui_modifiers();
    typed.text = text;
    gui_feed(&typed);
}

bool gui_take_key(gui_key key) {
    constexpr ImGuiKey names[] = {ImGuiKey_Enter, ImGuiKey_Tab, ImGuiKey_UpArrow,
                                  ImGuiKey_DownArrow, ImGuiKey_Escape};
    const int slot = ImGui::GetKeyIndex(names[key]);
    if (!ImGui::IsKeyPressed(slot))
        return false;
    /* Dear ImGui takes a key for pressed while it has been down for no time at all. */
    ImGui::GetIO().KeysDownDuration[slot] = FLT_MIN;
    return true;
}

bool gui_take_click(gui_box box) {
    ImGuiIO &io = ImGui::GetIO();
    if (!io.MouseClicked[ImGuiMouseButton_Left] || !to_imgui(box).Contains(io.MousePos))
        return false;
    io.MouseClicked[ImGuiMouseButton_Left] = false;
    io.MouseClickedCount[ImGuiMouseButton_Left] = 0;
    GImGui->InputTextState.SelectedAllMouseLock = true;
    return true;
}

void gui_focus_code(const char *id) {
    GImGui->NavNextActivateId = code_field_id(id);
    GImGui->NavNextActivateFlags = ImGuiActivateFlags_PreferInput;
}

void gui_reveal_code_line(size_t line) {
    const ImVector<ImGuiWindow *> &children = GImGui->CurrentWindow->DC.ChildWindows;
    if (children.empty())
        return;
    ImGuiWindow *page = children.back();
    const float height = imgui_font(GUI_MONOSPACE)->FontSize;
    const float top = ImGui::GetStyle().FramePadding.y + height * static_cast<float>(line);
    if (top < page->Scroll.y || top + height > page->Scroll.y + page->Size.y)
        ImGui::SetScrollY(page, ImMax(top - (page->Size.y - height) / 2, 0.0F));
}
