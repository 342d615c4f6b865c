/** Starts or connects to each kind of server when a race first needs it, and checks which kinds work here. */
package seatrace.engine.launch;
