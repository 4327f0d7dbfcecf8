# Shows one of Tk's widget demos, and is its eye. Usage: wish tk.tcl DEMO DRIFT
lassign $argv demo drift
set widgetDemo 1
set tk_demoDirectory [file join $tk_library demos]
if {![file isdirectory $tk_demoDirectory]} { set tk_demoDirectory /usr/share/doc/tk8.6-doc/demos }
package require msgcat
namespace import ::msgcat::mc
if {$drift eq "scaled"} { tk scaling [expr {1.5 * [tk scaling]}] }
set size [expr {$drift eq "restyled" ? 14 : 10}]
foreach name [font names] { font configure $name -size $size }
font create mainFont -size $size
font create boldFont -size $size -weight bold
set font mainFont
if {$drift eq "restyled"} {
    tk_setPalette background #303030 foreground #eeeeee selectColor #303030
    ttk::style configure . -background #303030 -foreground #eeeeee -fieldbackground #202020
    ttk::style map TCombobox -fieldbackground {readonly #303030 disabled #303030}
}

# The demos call these, to add buttons that would show their code or close them.
proc positionWindow w {}
proc addSeeDismiss {w args} { frame $w }
wm withdraw .
source -encoding utf-8 [file join $tk_demoDirectory $demo.tcl]
wm title [winfo toplevel $w] Gallery

proc describe w {
    set words [expr {[catch {$w cget -text} text] || [string match *Entry [winfo class $w]] ? "" : $text}]
    if {[string match -nocase *box [winfo class $w]]} { set words "" }
    set disabled [expr {![catch {$w cget -state} state] && $state eq "disabled"}]
    set box null
    if {[winfo viewable $w] && !$disabled} {
        set box [format {{"x":%d,"y":%d,"width":%d,"height":%d}} [winfo rootx $w] [winfo rooty $w] [winfo width $w] [winfo height $w]]
    }
    # A press in a drop-down list that takes text only sets the caret, as in any field.
    set kind [expr {[winfo class $w] eq "TCombobox" && $state eq "normal" ? "TEntry" : [winfo class $w]}]
    format {{"id":"%s","kind":"%s","words":"%s","box":%s}} $w $kind [regsub -all {["\\\n]} $words " "] $box
}

proc controlsIn w {
    set found [expr {[regexp -nocase {button$|entry$|spinbox$|combobox$|scale$} [winfo class $w]] ? [list [describe $w]] : {}}]
    foreach child [winfo children $w] { lappend found {*}[controlsIn $child] }
    return $found
}

fconfigure stdout -buffering line -encoding utf-8
fileevent stdin readable {
    if {[gets stdin question] < 0} exit
    puts [expr {$question eq "list" ? "\[[join [controlsIn .] ,]\]" : [describe $question]}]
}
