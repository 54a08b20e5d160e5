/* An editor plugin that works SDL from inside the editor's process, where alone a virtual joystick
 * can be made. It takes orders, a line each, from the pipe "orders" in the working folder, and
 * answers each on the pipe "answers" with whether an input method is offered the keys.
 *
 *   plug | unplug | nothing | BUTTON 0 or 1 | AXIS TRAVEL       with SDL's names, such as "lefty"
 */
#include "virtual_pad.h"

#include <cairn/editor_plugin.h>
#include <cairn/plugin.h>
#include <stdio.h>
#include <string.h>

static void obey(char *order, SDL_Joystick **pad) {
    size_t length = strcspn(order, " \n");
    double number = SDL_atof(order + length + strspn(order + length, " "));
    order[length] = '\0';
    SDL_GameControllerAxis axis = SDL_GameControllerGetAxisFromString(order);
    SDL_GameControllerButton button = SDL_GameControllerGetButtonFromString(order);
    if (!strcmp(order, "plug"))
        *pad = virtual_pad_plug();
    else if (!strcmp(order, "unplug"))
        virtual_pad_unplug(*pad);
    else if (axis != SDL_CONTROLLER_AXIS_INVALID)
        virtual_pad_move(*pad, axis, number);
    else if (button != SDL_CONTROLLER_BUTTON_INVALID)
        SDL_JoystickSetVirtualButton(*pad, button, number != 0);
    /* A virtual joystick keeps only its latest state, so each must be read before the next. */
    SDL_JoystickUpdate();
}

static int serve(void *unused) {
    (void)unused;
    FILE *orders = fopen("orders", "r"), *answers = fopen("answers", "w");
    SDL_Joystick *pad = NULL;
    for (char line[64]; orders && answers && fgets(line, sizeof line, orders); fflush(answers)) {
        obey(line, &pad);
        fputc(SDL_IsTextInputActive() ? 'y' : 'n', answers);
    }
    if (orders)
        fclose(orders);
    if (answers)
        fclose(answers);
    return 0;
}

static const void *find_interface(const char *id) {
    static const cairn_editor_plugin table = {.size = sizeof table};
    if (strcmp(id, CAIRN_EDITOR_PLUGIN) != 0)
        return NULL;
    SDL_DetachThread(SDL_CreateThread(serve, "puppet", NULL));
    return &table;
}

const cairn_plugin cairn_plugin_entry = {
    sizeof(cairn_plugin), CAIRN_ABI_VERSION, CAIRN_EDITOR_PLUGIN_KIND, "puppet", "0",
    find_interface};
