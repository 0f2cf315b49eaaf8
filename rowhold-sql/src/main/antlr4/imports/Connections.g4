parser grammar Connections;

connectionStatement
    : CONNECT TO locator=simpleValue (AS name=simpleValue)?
      (USER user=simpleValue (USING password)?)? (BY DEFAULT)?           # connect
    | START DBE locator=simpleValue (AS name=simpleValue)? MULTI? startMode?
      (','? startOption)*                                                # startEnvironment
    | STOP DBE                                                           # stopEnvironment
    | SET CONNECTION simpleValue                                         # setConnection
    | (DISCONNECT (ALL | CURRENT | simpleValue) | RELEASE)               # disconnect
    | SET MULTITRANSACTION (ON | OFF)                                    # setMultiTransaction
    | SET SESSION MODE identifier                                        # setMode
    | SET CURSOR RULES (STRICT | EXTENDED)                               # setCursorRules
    ;

// No bare name: a password that lacks its quotes would be printed as an unknown variable.
password : STRING | '?' | variable ;

startMode : NEW LOG? | NEWLOG ;

startOption : maximumTimeout | defaultTimeout | maximumRowLocks | sizingOption ;

maximumTimeout : MAXIMUM TIMEOUT '='? (NONE | duration) ;

defaultTimeout : DEFAULT TIMEOUT '='? (MAXIMUM | NONE | duration) ;

maximumRowLocks : MAXIMUM ROW LOCKS '='? (NONE | simpleValue) ;

/** ALLBASE's options that have no effect here. */
sizingOption
    : BUFFER '=' '(' NUMBER ',' NUMBER ')'
    | (TRANSACTION | RUN BLOCK) '=' NUMBER
    | DUAL LOG
    | LANG '=' (STRING | identifier ('-' (NUMBER | identifier))*)
    | (DBEFILE0 DBEFILE? | LOG DBEFILE) identifier (AND identifier)?
      WITH PAGES '=' NUMBER ',' NAME '=' STRING (AND STRING)?
    ;
