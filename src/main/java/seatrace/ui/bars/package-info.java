/** The bars above and below the panes: lesson, fan, guide and transport. */
package seatrace.ui.bars;
