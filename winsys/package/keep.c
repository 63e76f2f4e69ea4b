/* `-lafterglow` puts this in every program and plug-in that it links.
 *
 * Linkers drop a library none of whose symbols a program uses, and one that loads OpenGL with glad or libepoxy uses none.
 * It would then draw on the system's driver without a word. This uses one, which also tells the library that it is linked.
 */
void __afterglow_linked(void);

__attribute__((constructor)) static void keep_afterglow(void) { __afterglow_linked(); }
