/* Menus, pop-ups and dialogs. */
#include "binding.hpp"

namespace {

constexpr float menu_row_gap = 8;

bool enter(bool opened, const char *id) {
    if (opened)
        landmarks_enter(id);
    return opened;
}

} // namespace

bool gui_begin_menu_bar(void) {
    return enter(ImGui::BeginMainMenuBar(), "menu");
}

void gui_end_menu_bar(void) {
    landmarks_leave();
    ImGui::EndMainMenuBar();
}

bool gui_begin_menu(const char *id) {
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {gui_scaled(10), gui_scaled(menu_row_gap)});
    const bool opened = ImGui::BeginMenu(id);
    ImGui::PopStyleVar();
    if (!opened)
        landmarks_note(id, id);
    return enter(opened, id);
}

void gui_end_menu(void) {
    landmarks_leave();
    ImGui::EndMenu();
}

bool gui_menu_item(const char *id, const char *label, const char *shortcut, bool checked) {
    const float line = ImGui::GetFontSize(), margin = gui_scaled(20);
    float width = gui_measure(GUI_REGULAR, label).x + margin;
    if (shortcut)
        width += gui_measure(GUI_REGULAR, shortcut).x + margin;
    width = ImMin(width, ImGui::GetIO().DisplaySize.x / 2);

    gui_box box = gui_room();
    box.width = ImMax(box.width, width);
    box.height = line;
    ImGui::PushID(id);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {gui_scaled(10), gui_scaled(menu_row_gap)});
    const bool chosen =
        ImGui::Selectable("##item", false, ImGuiSelectableFlags_SpanAvailWidth, {width, 0});
    ImGui::PopStyleVar();
    ImGui::PopID();
    landmarks_note(id, label);

    gui_paint_label(GUI_REGULAR, box, 0, GUI_TEXT, label);
    if (checked)
        ImGui::RenderCheckMark(ImGui::GetWindowDrawList(),
                               {box.x + box.width - line * 0.75F, box.y + line / 8},
                               to_imgui(GUI_ACCENT), line * 0.75F);
    box.width -= margin;
    if (shortcut)
        gui_paint_label(GUI_REGULAR, box, 1, GUI_FAINT_TEXT, shortcut);
    return chosen;
}

void gui_open_popup(const char *id) {
    ImGui::OpenPopup(id);
}

bool gui_begin_popup(const char *id, const gui_point *corner) {
    if (!ImGui::IsPopupOpen(id))
        return false;
    /* Dear ImGui keeps a pop-up on the screen only when it chooses the place itself. */
    if (corner)
        GImGui->OpenPopupStack[GImGui->BeginPopupStack.Size].OpenPopupPos = to_imgui(*corner);
    ImGui::SetNextWindowSizeConstraints({0, 0}, ImGui::GetIO().DisplaySize * 0.7F);
    return enter(ImGui::BeginPopup(id, ImGuiWindowFlags_NoMove), id);
}

bool gui_begin_dialog(const char *id, float width, float height, bool aside) {
    const ImVec2 screen = ImGui::GetIO().DisplaySize, largest = screen * 0.92F;
    if (!ImGui::IsPopupOpen(id))
        ImGui::OpenPopup(id);
    if (aside) {
        ImGui::SetNextWindowPos({screen.x - gui_scaled(8), 3 * gui_row_height()}, ImGuiCond_Always,
                                {1, 0});
        ImGui::GetCurrentContext()->DimBgRatio = 0;
    } else {
        ImGui::SetNextWindowPos(screen * ImVec2(0.5F, 0.47F), ImGuiCond_Always, {0.5F, 0.5F});
    }
    ImGui::SetNextWindowSize(ImMin({width, height}, largest));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {gui_scaled(18), gui_scaled(16)});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, gui_scaled(8));
    ImGui::PushStyleColor(ImGuiCol_Border,
                          ImGui::GetStyleColorVec4(aside ? ImGuiCol_CheckMark : ImGuiCol_Border));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize,
                        aside ? gui_scaled(2) : ImGui::GetStyle().WindowBorderSize);
    const bool opened = ImGui::BeginPopupModal(
        id, nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
    ImGui::PopStyleVar(3);
    ImGui::PopStyleColor();
    return enter(opened, id);
}

/* A dialog keeps the pointer from every window behind it. */
bool gui_pointer_is_on_popup(void) {
    return ImGui::GetCurrentContext()->HoveredWindow;
}

void gui_close_current_popup(void) {
    ImGui::CloseCurrentPopup();
}

void gui_end_popup(void) {
    landmarks_leave();
    ImGui::EndPopup();
}

bool gui_pressed_outside(void) {
    return ImGui::IsMouseClicked(ImGuiMouseButton_Left) &&
           !GImGui->CurrentWindow->Rect().Contains(ImGui::GetMousePos());
}

bool gui_has_popup(void) {
    return !GImGui->OpenPopupStack.empty();
}

void gui_close_popups(void) {
    if (gui_has_popup())
        ImGui::ClosePopupToLevel(0, true);
}
