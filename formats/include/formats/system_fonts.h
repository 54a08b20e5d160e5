/* The installed fonts that the editor and a world's text fall back on. */
#ifndef FORMATS_SYSTEM_FONTS_H
#define FORMATS_SYSTEM_FONTS_H

#define FONT_INTER "/usr/share/fonts/opentype/inter/Inter-Regular.otf"
#define FONT_INTER_BOLD "/usr/share/fonts/opentype/inter/Inter-SemiBold.otf"
#define FONT_DEJAVU "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"
#define FONT_DEJAVU_BOLD "/usr/share/fonts/truetype/dejavu/DejaVuSans-Bold.ttf"
#define FONT_DEJAVU_MONO "/usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf"
#define FONT_LIBERATION_MONO "/usr/share/fonts/truetype/liberation/LiberationMono-Regular.ttf"

#endif
