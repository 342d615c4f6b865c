/** The bars above and below the panes: lesson, fan, scheduler and transport. */
package seatrace.ui.bars;
