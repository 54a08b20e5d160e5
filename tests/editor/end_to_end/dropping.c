/* The source's side of XDND, as a file manager has it. */
#include "driver.h"

#include <X11/Xlib.h>
#include <formats/buffer.h>
#include <unistd.h>

enum { XDND_VERSION = 5 };

static Atom atom(Display *display, const char *name) {
    return XInternAtom(display, name, False);
}

static Window find_target(Display *display) {
    Window root, parent, *windows, found = None;
    unsigned count;
    assert_true(XQueryTree(display, DefaultRootWindow(display), &root, &parent, &windows, &count));
    for (unsigned i = 0; i < count; i++) {
        int property_count;
        Atom *properties = XListProperties(display, windows[i], &property_count);
        for (int k = 0; k < property_count; k++)
            found = properties[k] == atom(display, "XdndAware") ? windows[i] : found;
        XFree(properties);
    }
    XFree(windows);
    assert_int_not_equal(found, None);
    return found;
}

static void tell(Display *display, Window source, Window target, const char *type, long second,
                 long third) {
    XEvent event = {.xclient = {.type = ClientMessage,
                                .window = target,
                                .message_type = atom(display, type),
                                .format = 32,
                                .data.l = {(long)source, second, third}}};
    XSendEvent(display, target, False, NoEventMask, &event);
}

static void give(Display *display, const XSelectionRequestEvent *asked, cairn_bytes list) {
    XChangeProperty(display, asked->requestor, asked->property, asked->target, 8, PropModeReplace,
                    list.data, (int)list.size);
    XEvent event = {.xselection = {.type = SelectionNotify,
                                   .requestor = asked->requestor,
                                   .selection = asked->selection,
                                   .target = asked->target,
                                   .property = asked->property,
                                   .time = asked->time}};
    XSendEvent(display, asked->requestor, False, NoEventMask, &event);
}

void drop_files(const char *const *names) {
    char folder[256];
    assert_non_null(getcwd(folder, sizeof folder));
    byte_buffer list = {0};
    for (; *names; names++) {
        const char *const line[] = {"file://", folder, "/", *names, "\r\n"};
        for (int i = 0; i < 5; i++)
            buffer_append_text(&list, line[i]);
    }
    Display *display = XOpenDisplay(NULL);
    assert_non_null(display);
    Window target = find_target(display);
    Window source = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
    XSetSelectionOwner(display, atom(display, "XdndSelection"), source, CurrentTime);
    tell(display, source, target, "XdndEnter", XDND_VERSION << 24,
         (long)atom(display, "text/uri-list"));
    tell(display, source, target, "XdndDrop", 0, CurrentTime);
    XEvent event;
    AWAIT(XCheckTypedEvent(display, SelectionRequest, &event));
    give(display, &event.xselectionrequest, buffer_bytes(&list));
    AWAIT(XCheckTypedEvent(display, ClientMessage, &event)); /* XdndFinished */
    XCloseDisplay(display);
    buffer_release(&list);
}
