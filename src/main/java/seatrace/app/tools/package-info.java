/** A model for each tool (editor, explorer, comparison, lab), and the judging of challenges. */
package seatrace.app.tools;
